import FlipbookCore
import FlipbookScene

struct LateEvent: Rule {
  let declaration: RuleDeclaration = RuleDeclaration(
    "event-after-end", .warning,
    reason: """
      A timeline entry, a `show`, a caption or a slide that is due after the scene has ended, or after its own slide is gone, \
      is in no frame. Inside a slide, times count from the slide's start, and a slide is gone once the next is \
      90% in. An entry that sets state for views outside its slide may come later.
      """,
    hint: "move it earlier, or lengthen the `duration`",
    triggering: [
      "canvas: {width: 320, height: 180, duration: 2s}\nbody: {text: Hello, show: {at: 3s}}",
      "state: {x: 0}\ntimeline: [{at: 3s, set: {x: 1}}]\nbody: {text: '${x}'}",
      "body: {text: Hello, show: {until: 4s}}",
      "body: {sequence: [{duration: 3s, view: {color: red}}, {duration: 1s, view: {color: teal}}]}",
      """
      body:
        sequence:
          animation: none
          slides: [{duration: 1s, view: {text: Hello, show: {at: 1.5s}}}, {duration: 2s, view: {color: teal}}]
      """,
      "body: {sequence: [{duration: 1s, view: {text: Hi, show: {at: 1.8s}}}, {duration: 2s, view: {color: teal}}]}",
      Self.settingLate(next: "{color: teal}"),
      RuleExample("body: {captions: talk.srt}", files: ["talk.srt": "00:00:03,000 --> 00:00:04,000\nHello"]),
    ],
    passing: [
      "canvas: {width: 320, height: 180, duration: 4s}\nbody: {text: Hello, show: {at: 3s}}",
      "body: {text: Hello, show: {at: 1s, until: 3s}}",
      "canvas: {width: 320, height: 180, fps: 10}\nbody: {text: Hello, show: {at: 3s}}",
      "body: {sequence: [{duration: 1s, view: {color: red}}, {duration: 1s, view: {text: Hi, show: {at: 1.5s}}}]}",
      Self.settingLate(next: "{text: '${x}'}"),
      RuleExample("body: {captions: talk.srt}", files: ["talk.srt": "00:00:02,000 --> 00:00:04,000\nHello"]),
    ])

  func check(_ subject: LintContext) throws -> [Diagnostic] {
    guard let compiled = subject.compiled else { return [] }
    let deadlines = try ItemDeadlines(of: compiled, in: subject)
    let lastFrame = compiled.frameRate.time(ofFrame: compiled.frameCount - 1)
    let reported = compiled.lateCaptions.map(\.span)
    return compiled.scheduledItems.filter { !reported.contains($0.span) }.compactMap { scheduledItem -> Diagnostic? in
      let time = scheduledItem.time.value
      let deadline = deadlines.deadline(of: scheduledItem)
      let isLate =
        switch scheduledItem.kind {
        // A view may be told to stay until the very end.
        case .departure: time > deadline.time + 1e-9
        case .slide: scheduledItem.time > lastFrame
        case .appearance, .change, .caption: scheduledItem.time > lastFrame || time >= deadline.time
        }
      guard isLate else { return nil }
      let what =
        scheduledItem.kind == .slide
        ? "this slide starts" : scheduledItem.kind == .caption ? "a caption is due" : "this is due"
      let clock = deadline.isSlide ? "; times in a slide count from its start" : ""
      return finding(
        "\(what) at \(time.roughSeconds), but \(deadline.phrase)",
        hint: "move it earlier, or \(deadline.longerDuration)\(clock)", at: scheduledItem.span)
    }.oncePerPlace
  }

  private static func settingLate(next: String) -> RuleExample {
    """
    state: {x: 0}
    body:
      sequence:
        - {duration: 0.5s, timeline: [{at: 2.2s, set: {x: 1}}], view: {text: '${x}'}}
        - {duration: 2.5s, view: \(next)}
    """
  }
}
