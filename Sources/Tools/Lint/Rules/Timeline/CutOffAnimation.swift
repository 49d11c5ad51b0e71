import FlipbookAnimation
import FlipbookCore
import FlipbookDriver
import FlipbookMotion
import FlipbookScene

struct CutOffAnimation: Rule {
  /// A spring's tail is no loss.
  private static let tolerance: Double = 0.05
  private static let mostSlides: Int = 200

  let declaration: RuleDeclaration = RuleDeclaration(
    "cut-off-animation", .warning,
    reason: """
      An animation, keyframes or a text renderer with more than 5% still to go when the scene ends, or when their \
      slide is gone, never show where they were heading. A slide is gone once the next is 90% in. \
      Those that repeat for ever do not count.
      """,
    hint: "start it earlier, shorten it, or lengthen the `duration`",
    triggering: [
      "canvas: {width: 320, height: 180, duration: 2s}\nbody: {text: Hello, show: {at: 1.5s, animation: {linear: 1s}}}",
      "state: {x: 0}\ntimeline: [{at: 2.9s, set: {x: 1}}]\nbody: {text: Hello, modifiers: [{opacity: x}]}",
      "body: {text: Hello, modifiers: [{opacity: {initial: 0, keyframes: [{linear: {to: 1, duration: 4s}}]}}]}",
      "body: {text: Hello, modifiers: [{textRenderer: {start: 2.5s, totalDuration: 2s}}]}",
      Self.slides(first: "{text: Hello, show: {at: 0.5s, animation: {linear: 2s}}}"),
      Self.slides(first: "{text: Hello, modifiers: [{textRenderer: {totalDuration: 2s}}]}"),
      Self.slides(first: "{text: Hello, show: {at: 0.5s, animation: {easeInOut: 1.2s}}}", animation: "default"),
      Self.slides(first: "{text: Hello, modifiers: [{textRenderer: {totalDuration: 2s}}]}", animation: "default"),
    ],
    passing: [
      "canvas: {width: 320, height: 180, duration: 3s}\nbody: {text: Hello, show: {at: 1.5s, animation: {linear: 1s}}}",
      "body: {text: Hello, show: {at: 2.4s}}",
      "body: {text: Hello, show: {at: 0, animation: {linear: 3s}}}",
      "body: {text: Hello, show: {at: 0, animation: {easeInOut: {duration: 1s, repeat: forever}}}}",
      "body: {text: Hi, modifiers: [{opacity: {initial: 0, repeat: true, keyframes: [{linear: {to: 1, duration: 4s}}]}}]}",
      "body: {text: Hello, modifiers: [{opacity: {initial: 0, start: 2.3s, keyframes: [{spring: {to: 1}}]}}]}",
      Self.slides(first: "{text: Hello, show: {until: 0.9s}}"),
      "body: {sequence: [{duration: 1s, view: {color: teal}}, {duration: 2s, view: {text: Hi, modifiers: [{textRenderer: {totalDuration: 1.8s}}]}}]}",
    ])

  func check(_ subject: LintContext) throws -> [Diagnostic] {
    guard let compiled = subject.compiled else { return [] }
    let deadlines = try ItemDeadlines(of: compiled, in: subject)
    return (changes(in: compiled, deadlines) + (try clockMotions(in: compiled, deadlines.slides))).oncePerPlace
  }

  private func changes(in compiled: CompiledScene, _ deadlines: ItemDeadlines) -> [Diagnostic] {
    compiled.scheduledItems.compactMap { scheduledItem in
      let deadline = deadlines.deadline(of: scheduledItem)
      let elapsed = deadline.time - scheduledItem.time.value
      // A view that is on its way out may as well go with its slide.
      if case .departure = scheduledItem.kind, deadline.isSlide { return nil }
      guard elapsed > 1e-9, scheduledItem.kind != .change(isNew: false) else { return nil }
      let left = scheduledItem.animations.filter { $0.duration().isFinite }.map { $0.shareLeft(after: elapsed) }.max()
      let what = scheduledItem.kind == .slide ? "the transition" : "the animation"
      return finding(
        "\(what) that starts at \(scheduledItem.time.value.roughSeconds)", left: left ?? 0, by: deadline,
        at: scheduledItem.span)
    }
  }

  private func clockMotions(in compiled: CompiledScene, _ slides: SlideEnds) throws -> [Diagnostic] {
    let horizons = Set(compiled.scheduledItems.compactMap(\.horizon)).filter {
      $0.value > 0 && slides.end(before: $0) < compiled.end
    }
    let drops: [Fraction?] = horizons.sorted().spread(atMost: Self.mostSlides) + [nil]
    return try drops.flatMap { drop -> [Diagnostic] in
      let deadline = Deadline(time: min(slides.end(before: drop), compiled.end), isSlide: drop != nil)
      func motions(at time: Fraction) throws -> [ClockMotion] {
        try compiled.evaluator.clockMotions(at: time, unfinishedBy: deadline.time)
      }
      let frame = compiled.frameRate.frameCount(in: Fraction(approximating: deadline.time)) - 1
      let unfinished = try motions(at: compiled.frameRate.time(ofFrame: frame))
      // What is still there when the slide has been dropped was not in it.
      let others = unfinished.isEmpty ? [] : try drop.map(motions) ?? []
      return unfinished.filter { motion in !others.contains { $0.span == motion.span && $0.end == motion.end } }
        .compactMap {
          finding("this runs until \($0.end.roughSeconds), and", left: $0.shareLeft, by: deadline, at: $0.span)
        }
    }
  }

  private func finding(_ what: String, left: Double, by deadline: Deadline, at span: SourceSpan) -> Diagnostic? {
    guard left > Self.tolerance else { return nil }
    return finding(
      "\(what) has \((min(left, 1) * 100).rounded().plainText)% to go when \(deadline.phrase)",
      hint: "start it earlier, shorten it, or \(deadline.longerDuration)", at: span)
  }

  private static func slides(first: String, animation: String = "none") -> RuleExample {
    "body: {sequence: {animation: \(animation), slides: [{duration: 1s, view: \(first)}, {duration: 2s, view: {color: teal}}]}}"
  }
}
