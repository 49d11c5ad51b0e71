import FlipbookCore

extension Term {
  /// What a term does with its inputs, as far as `ConditionBounds` can follow it.
  package enum Structure: Sendable {
    case opaque
    case state(Int)
    case same(Term)
    case not(Term)
    case binary(String, Term, Term)
  }
}

/// Finds when a condition on state can hold, without evaluating it after every event.
///
/// It bounds the condition over a range of events by interval arithmetic, with false as 0 and true as 1, and halves
/// the ranges that may hold a 1. An answer may be too wide, but never too narrow.
package final class ConditionBounds {
  private typealias Bounds = ClosedRange<Double>

  private struct Key: Hashable {
    let variable: Int
    let counts: Range<Int>
  }

  /// For each end of an answer. State that jumps about would need one for every event.
  private static let mostProbes: Int = 128

  private let evaluation: Evaluation
  private let allCounts: Range<Int>
  private var ofState: [Key: Bounds?] = [:]

  package init(eventCount: Int, like evaluation: Evaluation) {
    self.evaluation = evaluation
    allCounts = 0..<eventCount + 1
  }

  /// The counts of events outside which `condition` is false.
  package func eventCounts(where condition: Term, in scope: Scope) -> Range<Int> {
    func end(within counts: Range<Int>, isLast: Bool, probes: inout Int) -> Int? {
      probes += 1
      let bounds = bounds(of: condition, in: scope, over: counts)
      guard bounds?.upperBound != 0 else { return nil }
      guard bounds?.lowerBound == 0, counts.count > 1, probes < Self.mostProbes else {
        return isLast ? counts.last : counts.first
      }
      let (early, late) = Self.halves(of: counts)
      return end(within: isLast ? late : early, isLast: isLast, probes: &probes)
        ?? end(within: isLast ? early : late, isLast: isLast, probes: &probes)
    }
    let ends = [false, true].compactMap { isLast in
      var probes = 0
      return end(within: allCounts, isLast: isLast, probes: &probes)
    }
    return ends.count == 2 && ends[0] <= ends[1] ? ends[0]..<ends[1] + 1 : 0..<0
  }

  private static func halves(of counts: Range<Int>) -> (Range<Int>, Range<Int>) {
    (counts.prefix(counts.count / 2), counts.dropFirst(counts.count / 2))
  }

  private static func bounds(of value: Value?) -> Bounds? {
    (value?.number ?? value?.bool.map { $0 ? 1 : 0 }).flatMap { $0.isFinite ? $0...$0 : nil }
  }

  /// `nil` if they are not known, or if evaluating the term might fail.
  private func bounds(of term: Term, in scope: Scope, over counts: Range<Int>) -> Bounds? {
    guard term.dependencies.isSubset(of: [.state, .duration]) else { return nil }
    guard term.dependencies.contains(.state) else {
      return Self.bounds(of: term.constant ?? (try? term.value(in: scope, Evaluation(like: evaluation))))
    }
    switch term.structure {
    case .opaque: return nil
    case .state(let variable): return bounds(ofVariable: variable, over: counts)
    case .same(let inner): return bounds(of: inner, in: scope, over: counts)
    case .not(let inner):
      return bounds(of: inner, in: scope, over: counts).map { 1 - $0.upperBound...1 - $0.lowerBound }
    case .binary(let name, let left, let right):
      guard let a = bounds(of: left, in: scope, over: counts) else { return nil }
      if name == "and" && a.upperBound == 0 || name == "or" && a.lowerBound == 1 { return a }
      return bounds(of: right, in: scope, over: counts).flatMap { Self.apply(name, a, $0) }
    }
  }

  private func bounds(ofVariable variable: Int, over counts: Range<Int>) -> Bounds? {
    guard evaluation.state.changes(variable, within: counts) else {
      return Self.bounds(of: evaluation.state.value(of: variable, afterEventCount: counts.lowerBound))
    }
    let key = Key(variable: variable, counts: counts)
    if let known = ofState[key] { return known }
    let (early, late) = Self.halves(of: counts)
    var hull: Bounds?
    if let a = bounds(ofVariable: variable, over: early), let b = bounds(ofVariable: variable, over: late) {
      hull = min(a.lowerBound, b.lowerBound)...max(a.upperBound, b.upperBound)
    }
    ofState[key] = .some(hull)
    return hull
  }

  private static func apply(_ name: String, _ a: Bounds, _ b: Bounds) -> Bounds? {
    // Each of these rises or falls with either operand, so it is least and greatest at the corners.
    func corners(_ operation: (Double, Double) -> Double) -> Bounds? {
      let values = SIMD4(
        operation(a.lowerBound, b.lowerBound), operation(a.lowerBound, b.upperBound),
        operation(a.upperBound, b.lowerBound), operation(a.upperBound, b.upperBound))
      return values.sum().isFinite ? values.min()...values.max() : nil
    }
    let areEqual = a == b && a.lowerBound == a.upperBound
    return switch name {
    case "+": corners(+)
    case "-": corners(-)
    case "*": corners(*)
    case "/" where !b.contains(0): corners(/)
    case "and": corners(min)
    case "or": corners(max)
    case "<": corners { $0 < $1 ? 1 : 0 }
    case "<=": corners { $0 <= $1 ? 1 : 0 }
    case ">": corners { $0 > $1 ? 1 : 0 }
    case ">=": corners { $0 >= $1 ? 1 : 0 }
    case "==": (areEqual ? 1 : 0)...(a.overlaps(b) ? 1 : 0)
    case "!=": (a.overlaps(b) ? 0 : 1)...(areEqual ? 0 : 1)
    default: nil
    }
  }
}
