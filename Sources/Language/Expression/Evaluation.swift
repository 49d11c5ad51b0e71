import FlipbookCore

/// Where in the scene a term is read.
package struct Scope: Sendable {
  package struct Slide: Sendable {
    package var start: Double
    package var duration: Double

    package init(start: Double, duration: Double) {
      self.start = start
      self.duration = duration
    }
  }

  private final class Binding: Sendable {
    let variable: Variable
    let value: Value
    let outer: Binding?

    init(_ variable: Variable, _ value: Value, outer: Binding?) {
      self.variable = variable
      self.value = value
      self.outer = outer
    }
  }

  private var bindings: Binding?
  /// How many of the scene's events have happened, which decides the state.
  package var eventCount: Int = 0
  package var slide: Slide?
  /// The identity of the view that reads.
  package var view: Digest = Digest()
  /// Whether changes of state are blended where arguments are read, instead of by comparing two trees.
  package var blendsChanges: Bool = false
  /// Whether the nearest `animation` modifier is `none`.
  package var snaps: Bool = false
  /// Tells apart the turns of comprehensions.
  package var iteration: Digest = Digest()

  package init() {}

  package func binding(_ variable: Variable, to value: Value) -> Scope {
    var scope = self
    scope.bindings = Binding(variable, value, outer: bindings)
    return scope
  }

  package subscript(variable: Variable) -> Value {
    var binding = bindings
    while let current = binding, current.variable !== variable { binding = current.outer }
    return binding?.value ?? .none
  }

  /// A scene time as the enclosing slide counts it. Exact, so that `time >= 1` holds on the frame it should.
  package func localTime(_ sceneTime: Double) -> Double {
    slide.map { Fraction(approximating: sceneTime - $0.start).value } ?? sceneTime
  }

  package func sceneTime(_ localTime: Double) -> Double { localTime + (slide?.start ?? 0) }
}

/// One pass over a scene at one time, on one thread.
package final class Evaluation {
  package var state: StateHistory = .empty
  private var clock: (time: Double, frame: Int) = (0, 0)
  /// If it is set, it notes how this pass depends on the clock. It is dropped once that is too much to follow.
  package var clockReads: ClockReads?
  /// `nil` while the events that decide it are still being listed.
  package var sceneDuration: Double?
  package var geometry: Geometry = Geometry(frame: .zero, viewport: .zero)
  /// Set while the arguments of a view that reads other views are worked out.
  package var anchors: (any AnchorSource)?
  package var animatedValues: (any AnimatedValueSource)?
  /// The scene time at which the last of the keyframes and text animations that were read come to an end.
  package private(set) var motionEnd: Double = -.infinity
  private var stepsLeft: Int = Limit.steps.most
  /// Each holds its term, so that no other can take its identifier.
  private var remembered: [MemoKey: (term: Term, value: Value)] = [:]
  /// In the weight of values.
  private var roomToRemember: Int = 1 << 18

  package init() {}

  /// A fresh pass at the same time.
  package init(like other: Evaluation) {
    state = other.state
    time = other.time
    frame = other.frame
    sceneDuration = other.sceneDuration
  }

  /// In seconds. Whoever reads it is taken to differ at every other time.
  package var time: Double {
    get {
      clockReads = nil
      return clock.time
    }
    set { clock.time = newValue }
  }

  package var frame: Int {
    get {
      clockReads = nil
      return clock.frame
    }
    set { clock.frame = newValue }
  }

  /// Returns the time to a reader that gives one result all the time before `span`, and one all the time after it.
  package func time(changingDuring span: ClosedRange<Double>) -> Double {
    // Readers allow for the rounding of times.
    if clock.time < span.lowerBound - 1e-6 {
      clockReads?.expire(at: span.lowerBound - 1e-6)
    } else if clock.time <= span.upperBound + 1e-6 {
      clockReads = nil
    }
    return clock.time
  }

  package func noteMotion(until sceneTime: Double) {
    if sceneTime.isFinite { motionEnd = max(motionEnd, sceneTime) }
  }

  package var steps: Int { Limit.steps.most - stepsLeft }

  /// A step is about the work of one operator on numbers.
  package func spend(_ count: Int) throws {
    stepsLeft -= count
    if stepsLeft < 0 { throw Diagnostic.tooManySteps }
  }

  /// Works out a term that reads nothing but state, once for all frames.
  func remembering(_ term: Term, afterEventCount count: Int, _ workOut: () throws -> Value) throws -> Value {
    let key = MemoKey(term: ObjectIdentifier(term), eventCount: count)
    if let known = remembered[key] { return known.value }
    let value = try state.results.value(for: key, cost: { $0.value.weight + 16 }, make: { (term, try workOut()) }).value
    guard roomToRemember > 0 else { return value }
    roomToRemember -= value.weight + 1
    remembered[key] = (term, value)
    return value
  }

  /// Pays for going through all of a value.
  func walking(_ value: Value) throws -> Value {
    if case .number = value { return value }
    try spend(value.weight)
    return value
  }
}

extension Diagnostic {
  package static var tooManySteps: Diagnostic {
    Limit.steps.passed(
      by: "the work of expressions and loops", hint: "shorten nested loops, and use lists and texts that are less long")
  }
}
