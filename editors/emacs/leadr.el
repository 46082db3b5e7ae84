;;; leadr.el --- Read prose for structure, through Eglot  -*- lexical-binding: t -*-

;;; Commentary:

;; Put this file on your `load-path', and add (require 'leadr) to your init file.
;; M-x eglot-code-actions has the fixes and the summaries.

;;; Code:

(require 'eglot)

(defconst leadr-modes
  '((markdown-mode :language-id "markdown")
    (markdown-ts-mode :language-id "markdown")
    (gfm-mode :language-id "markdown")
    (rst-mode :language-id "rst")
    (latex-mode :language-id "latex")
    (LaTeX-mode :language-id "latex")
    (adoc-mode :language-id "asciidoc")
    (org-mode :language-id "org")
    (typst-ts-mode :language-id "typst"))
  "The modes of the markup languages that leadr reads.")

;; Eglot runs one server a buffer, so this takes the place of any other for these modes.
(add-to-list 'eglot-server-programs `(,leadr-modes "leadr-lsp" "--stdio"))
;; This goes last, as HTML and YAML modes derive from `text-mode' and have servers of their own.
(add-to-list 'eglot-server-programs '(text-mode "leadr-lsp" "--stdio") t)

(defun leadr-ensure ()
  "Start Eglot if this buffer is a file of prose."
  (when (and buffer-file-name (or (eq major-mode 'text-mode) (assq major-mode leadr-modes)))
    (eglot-ensure)))

(add-hook 'text-mode-hook #'leadr-ensure)

;; Without markdown-mode, Emacs opens these in no mode at all.
(add-to-list 'auto-mode-alist '("\\.\\(?:md\\|markdown\\)\\'" . text-mode) t)

(provide 'leadr)
;;; leadr.el ends here
