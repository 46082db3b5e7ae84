-- For Neovim 0.11 and newer. Copy this file to ~/.config/nvim/lsp/leadr.lua, and add to init.lua:
--
--   vim.lsp.enable("leadr")
--   vim.diagnostic.config({ virtual_text = true })

return {
  cmd = { "leadr-lsp", "--stdio" },
  filetypes = {
    "markdown", "markdown.mdx", "mdx", "quarto", "rmd", "rst", "tex", "plaintex", "asciidoc", "org",
    "typst", "text",
  },
  root_markers = { ".leadr.toml", ".git" },
  -- What is set here overrides the project's .leadr.toml:
  -- settings = { leadr = { sensitivity = "low" } },
}
