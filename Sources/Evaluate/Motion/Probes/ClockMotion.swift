import FlipbookCore
import FlipbookExpression
import FlipbookLayout
import FlipbookResolve
import FlipbookScene

/// Keyframes or a text animation that end, but have not yet at some moment.
package struct ClockMotion: Sendable {
  package let span: SourceSpan
  /// In the scene's time.
  package let end: Double
  /// The share of its range that it has still to cover.
  package let shareLeft: Double
}

extension SceneEvaluator {
  /// What the views that are there at `time` will not have finished by `deadline`.
  package func clockMotions(at time: Fraction, unfinishedBy deadline: Double) throws -> [ClockMotion] {
    let (root, _, animations) = try layout(at: time)
    var motions: [ClockMotion] = []
    func probe(_ view: PlacedView, at moment: Double) -> Evaluation {
      let evaluation = layouts.evaluation(
        at: Fraction(approximating: moment), animatedValues: AnimatedValueReader(animations, at: moment))
      let frame = view.rects.exact
      let canvas = Rect(origin: .zero, size: sceneContext.canvas.size)
      evaluation.geometry = Geometry(size: frame.size, frame: frame, viewport: canvas)
      return evaluation
    }
    func visit(_ view: PlacedView) {
      let use = view.node.use
      for term in use.template?.arguments ?? [] where term.dependencies.contains(.clock) {
        let evaluation = probe(view, at: deadline)
        guard (try? term.value(in: use.scope, evaluation)) != nil, evaluation.motionEnd > deadline else { continue }
        let share = Self.shareLeft(from: use.scope.sceneTime(0), after: deadline, until: evaluation.motionEnd) {
          try? term.value(in: use.scope, probe(view, at: $0)).vector
        }
        motions.append(ClockMotion(span: term.span, end: evaluation.motionEnd, shareLeft: share))
      }
      if let template = use.template, use.lateArguments.isEmpty, !view.children.isEmpty {
        let evaluation = probe(view, at: deadline)
        var inherited = Inherited()
        use.behavior.passDown(use.arguments, in: use.scope, evaluation, into: &inherited)
        let start = use.scope.sceneTime(0)
        let end = evaluation.motionEnd
        if end > deadline {
          let share = (end - deadline) / (end - start)
          motions.append(ClockMotion(span: template.span, end: end, shareLeft: share))
        }
      }
      for child in view.children where !child.subview.traits.isHidden { visit(child) }
    }
    visit(root)
    return motions
  }

  private static func shareLeft(from start: Double, after cut: Double, until end: Double, value: (Double) -> [Double]?)
    -> Double
  {
    guard let last = value(end) else { return 0 }
    func farthest(from start: Double, to end: Double) -> Double {
      let samples: [[Double]] = (0..<16).map { value(mix(start, end, Double($0) / 16)) ?? [] }
      return samples.flatMap { zip($0, last) }.map { (own: Double, final: Double) in abs(own - final) }.max() ?? 0
    }
    let left = farthest(from: cut, to: end)
    return left > 0 ? left / max(left, farthest(from: start, to: cut)) : 0
  }
}
