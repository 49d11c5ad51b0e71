import FlipbookAnimation
import FlipbookCore
import FlipbookExpression
import FlipbookSyntax

extension Node {
  package var isKeyframes: Bool { self["keyframes"] != nil || self["initial"] != nil }
}

extension Checker {
  private static let keyframeParameters: [String: [String]] = Dictionary(
    uniqueKeysWithValues: (Grammar.mappings["keyframe"] ?? []).map { ($0.name, $0.type.fields.map(\.name)) })

  func keyframes(_ node: Node, as expected: ValueType, in names: Names) throws -> Term {
    let given = fields(
      node.entries ?? [], known: Grammar.keys(of: "track"), of: "a keyframe track")
    let owner = ElementSyntax(name: "keyframes", span: node.span, value: nil)
    guard let initialNode = given["initial"] else { throw missing("initial", of: owner) }
    guard let steps = given["keyframes"] else { throw missing("keyframes", of: owner) }
    let checkedInitial = attempt { try value(initialNode, as: expected, in: names) }
    let start = attempt {
      try given["start"].map { try term($0, as: .value(.time), in: names) } ?? Term(.number(0), at: node.span)
    }
    let repeats = attempt {
      try given["repeat"].map { try value($0, as: .bool, in: names) } ?? Term(.bool(false), at: node.span)
    }
    let trigger = attempt { try given["trigger"].map { try self.trigger($0, in: names) } }
    guard let type = expected == .any ? checkedInitial?.type : expected else { throw AlreadyReported() }
    let initial = checkedInitial ?? Term(Variable(), type: type, dependencies: [], at: node.span)
    guard type.isNumeric || type == .point || type == .color || type == .any || type.itemType != nil else {
      throw Diagnostic(
        rule: "wrong-type", "\(type.noun) cannot have keyframes",
        hint: "only numbers, points and colours can be animated",
        at: node.span)
    }
    let frames = try all(steps.list(of: "keyframes")) { try keyframe($0, as: type, like: initial, in: names) }
    let track = Term(.any, at: node.span, of: [initial] + frames) { values in
      Value(
        wrapping: KeyframeTrack(initial: values[0].vector, keyframes: values.dropFirst().compactMap { $0.unwrapped() }))
    }
    guard checkedInitial != nil, let start, let repeats, let trigger else { throw AlreadyReported() }
    let site = newSite()
    let isInDecoration = decorationDepth > 0
    let inputs = [initial, track, start, repeats] + (trigger.map { [$0] } ?? [])
    return Term(type, at: node.span, inputs: inputs, reading: .clock) { scope, evaluation in
      let values = try inputs.map { try $0.value(in: scope, evaluation) }
      var origin: Double? = scope.sceneTime(0)
      if let trigger, isInDecoration {
        origin = try trigger.lastChange(in: scope, evaluation)
      } else if trigger != nil {
        origin = evaluation.animatedValues?.lastChange(of: values[4], at: AnimatedValueKey(site: site, in: scope))
      }
      guard let origin, let track: KeyframeTrack = values[1].unwrapped() else { return values[0] }
      let begin = origin + (values[2].number ?? 0)
      var elapsed = evaluation.time.since(begin)
      if values[3] == .bool(false) {
        evaluation.noteMotion(until: begin + track.duration)
      } else if elapsed > 0, track.duration > 0, track.duration.isFinite {
        elapsed -= ((elapsed + 1e-9) / track.duration).rounded(.down) * track.duration
      }
      let vector = track.value(at: elapsed < 1e-9 ? 0 : elapsed)
      return type.isNumeric ? .number(vector[0]) : values[0].shifted(by: zip(vector, values[0].vector).map(-))
    }
  }

  private func trigger(_ node: Node, in names: Names) throws -> Term {
    let term = try value(node, as: .any, in: names)
    try require(.state, of: term, named: "trigger")
    if decorationDepth == 0 { triggers.append(term) }
    return term
  }

  private func keyframe(_ node: Node, as type: ValueType, like initial: Term, in names: Names) throws -> Term {
    guard let entry = node.entries?.first, node.entries?.count == 1 else {
      throw node.mismatch(expected: "one keyframe", hint: "write `linear: {to: 1, duration: 0.5s}`")
    }
    guard let parameters = Self.keyframeParameters[entry.key] else {
      let hint = spellingHint(for: entry.key, in: Self.keyframeParameters.keys.sorted(), otherwise: "")
      throw Diagnostic(rule: "unknown-element", "unknown keyframe `\(entry.key)`", hint: hint, at: entry.keySpan)
        .suggesting(for: entry.key, in: Self.keyframeParameters.keys.sorted())
    }
    let kind = entry.key
    let syntax = ElementSyntax(name: entry.key, span: entry.keySpan, value: entry.value)
    let given = try bind(syntax, to: parameters)
    let terms = try all(["to", "duration", "startVelocity", "endVelocity", "curve", "spring"]) { name in
      guard let node = given[name] else {
        if name == "to" || (name == "duration" && (kind == "linear" || kind == "cubic")) {
          throw missing(name, of: syntax)
        }
        return Term(.none, at: syntax.span)
      }
      return switch name {
      case "duration": try term(node, as: .value(.time, range: .notNegative), in: names)
      case "curve": try animation(node, in: names)
      case "spring": try spring(node, in: names)
      default: try term(node, as: .value(type), in: names)
      }
    }
    let frame = Term(.any, at: syntax.span, of: terms + [initial]) {
      Value(wrapping: try Self.keyframe(kind, from: $0))
    }
    return try guarded(frame, range: nil)
  }

  /// The parameters of `spring`, or any animation that is a spring.
  private func spring(_ node: Node, in names: Names) throws -> Term {
    let name = node.scalar?.text ?? node.entries?.first?.key ?? ""
    if lookUp(.animation, name, in: names) != nil { return try animation(node, in: names) }
    return try animation(ElementSyntax(name: "spring", span: node.span, value: node), in: Names(in: names))
  }

  private static func keyframe(_ kind: String, from values: [Value]) throws -> KeyframeTrack.Keyframe {
    let to = values[0].vector
    let duration = values[1].number.map { max(0, $0) }
    guard [values[0], values[2], values[3]].allSatisfy({ $0 == .none || $0.hasShape(of: values[6]) }), !to.isEmpty
    else {
      throw Diagnostic(
        rule: "wrong-type", "this keyframe's values are not like `initial`", hint: "give them all the same length")
    }
    let startVelocity = values[2] == .none ? nil : values[2].vector
    let endVelocity = values[3] == .none ? nil : values[3].vector
    switch (kind, (values[4].unwrapped() ?? values[5].unwrapped(as: Animation.self))?.timing) {
    case ("linear", nil): return .linear(to: to, duration: duration ?? 0, curve: .linear)
    case ("linear", .curve(let curve, _)): return .linear(to: to, duration: duration ?? 0, curve: curve)
    case ("spring", nil):
      return .spring(to: to, duration: duration, Spring(duration: 0.5, bounce: 0), startVelocity: startVelocity)
    case ("spring", .spring(let spring)), ("spring", .interpolatingSpring(let spring, _)):
      return .spring(to: to, duration: duration, spring, startVelocity: startVelocity)
    case ("cubic", _):
      return .cubic(to: to, duration: duration ?? 0, startVelocity: startVelocity, endVelocity: endVelocity)
    case ("move", _): return .move(to: to)
    default:
      throw Diagnostic(
        rule: "wrong-type",
        "a `\(kind)` keyframe takes \(kind == "linear" ? "a curve, not a spring" : "a spring, not a curve")",
        hint: "use a `\(kind == "linear" ? "spring" : "linear")` keyframe")
    }
  }
}
