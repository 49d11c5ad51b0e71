import FlipbookCore

/// A fault that was found by running the scene, with the first time at which it showed.
package struct TimedFault: Error {
  /// The same at every time at which the fault shows, but for values in its message.
  package let fault: Diagnostic
  package let time: Fraction

  package init(fault: Diagnostic, time: Fraction) {
    var fault = fault
    fault.span = fault.span?.authored
    self.fault = fault
    self.time = time
  }

  package var diagnostic: Diagnostic {
    var diagnostic = fault
    diagnostic.message += " (at \(time.value.secondsText()))"
    return diagnostic
  }

  package static func catching<Result>(at time: Fraction, _ body: () throws -> Result) throws -> Result {
    do { return try body() } catch let fault as Diagnostic { throw TimedFault(fault: fault, time: time) }
  }
}
