;; Runs in a copy of project/, with editors/emacs/leadr.el loaded.  -*- lexical-binding: t -*-

(defconst roof 15 "The line of the first repetition.")
(defconst cans 23 "The line of the second.")

(defun await (what condition)
  (with-timeout (120 (error "Timed out waiting for %s" what))
    (while (not (funcall condition))
      (accept-process-output nil 0.1))))

(defun line-of (finding)
  (line-number-at-pos (flymake-diagnostic-beg finding)))

(defun await-findings (lines)
  (await (format "findings on lines %s" lines)
         (lambda ()
           ;; Batch mode is never idle, so what idle timers would do is done here.
           (eglot--signal-textDocument/didChange)
           (flymake-start)
           (equal (sort (mapcar #'line-of (flymake-diagnostics))) lines))))

(defun act (line title)
  (let* ((finding (seq-find (lambda (it) (= (line-of it) line)) (flymake-diagnostics)))
         (place (if finding (flymake-diagnostic-beg finding) (point-min)))
         (action (seq-find (lambda (it) (string-prefix-p title (plist-get it :title)))
                           (eglot-code-actions place place))))
    (eglot-execute (eglot-current-server) (or action (error "No action %s" title)))))

(defun open-draft ()
  (find-file "draft.md")
  ;; `eglot-ensure' connects after the next command, and batch mode has no command loop.
  (run-hooks 'post-command-hook))

(defun holds (pattern)
  (string-match-p pattern (string-replace "\n" " " (buffer-string))))

(defmacro test (name &rest body)
  (declare (indent 1))
  `(condition-case reason
       (progn ,@body (princ (format "ok - %s\n" ,name)))
     (error (princ (format "not ok - %s: %s\n" ,name reason))
            (kill-emacs 1))))

(setq eglot-sync-connect t
      eglot-connect-timeout 120
      jsonrpc-default-request-timeout 120)

(test "a finding appears"
  (open-draft)
  (await-findings (list roof cans)))

(test "a dismissal holds in a new server"
  (act cans "Dismiss")
  (await-findings (list roof))
  (eglot-shutdown (eglot-current-server) nil 120)
  (kill-buffer)
  (open-draft)
  (await-findings (list roof)))

(test "a fix applies"
  (act roof "Remove")
  (await-findings nil)
  (cl-assert (holds "every autumn\\. +A wire cage")))

(test "a summary is inserted"
  (act 1 "Summarize document and insert")
  (await "the summary" (lambda () (holds "leadr:summary -->.*[a-z]\\..*/leadr:summary"))))
