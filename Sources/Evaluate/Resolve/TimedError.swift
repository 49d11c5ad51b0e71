import FlipbookCore

/// An error that was found by running the scene, with the first time at which it showed.
package struct TimedError: Error {
  /// The same at every time at which the error shows, but for values in its message.
  package let error: Diagnostic
  package let time: Fraction

  package init(error: Diagnostic, time: Fraction) {
    var error = error
    error.span = error.span?.authored
    self.error = error
    self.time = time
  }

  package var diagnostic: Diagnostic {
    var diagnostic = error
    diagnostic.message += " (at \(time.value.secondsText()))"
    return diagnostic
  }

  package static func catching<Result>(at time: Fraction, _ body: () throws -> Result) throws -> Result {
    do { return try body() } catch let error as Diagnostic { throw TimedError(error: error, time: time) }
  }
}
