- id: leadr
  name: leadr
  description: Report prose that is out of place, repeated, or in need of a heading.
  entry: leadr check
  language: python
  # Plain text is left out, as most .txt files in a repository are not prose.
  files: (?i)\.(md|markdown|mdown|mkd|mdx|qmd|rmd|rst|rest|tex|ltx|latex|adoc|asciidoc|org|typ)$
  # leadr uses every core by itself.
  require_serial: true
