import FlipbookCore

/// The request itself is wrong, as opposed to the scene or the run, whose errors are thrown as `Diagnostic`.
package struct UsageError: Error, Hashable, Sendable {
  package let diagnostic: Diagnostic

  package init(_ message: String, hint: String?) {
    diagnostic = Diagnostic(rule: "usage", message, hint: hint)
  }
}

/// The work was cancelled, and has been cleaned up.
package struct Interrupted: Error, Hashable, Sendable {
  package init() {}
}

func errorText(_ code: Int32) -> String { String(cString: strerror(code)) }

/// `target` is how the user knows the file, quoted if it is a path.
func writeFailure(_ target: String, code: Int32 = errno) -> Diagnostic {
  let hint =
    switch code {
    case ENOSPC, EDQUOT: "free some space, or write to another disk"
    case EFBIG: "raise the file size limit (`ulimit -f`), or write to another disk"
    case EACCES, EPERM, EROFS: "check the folder's permissions, or write somewhere else"
    case EPIPE: "the program that was reading it has stopped"
    case ENOTDIR: "a part of that path is a file, not a folder"
    default: "check the path and the disk"
    }
  return Diagnostic(rule: "unwritable-output", "cannot write \(target): \(errorText(code))", hint: hint)
}
