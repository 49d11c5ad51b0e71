import FlipbookCore

struct ClippedText: PictureRule {
  let declaration: RuleDeclaration = RuleDeclaration(
    "clipped-text", .warning,
    reason: """
      Text that comes to rest across the edge of a `clipped`, `clipShape` or `cornerRadius` loses letters. \
      Text in a scroll view, under a mask or on its way in does not count.
      """,
    hint: "make the clipped view larger, or the text smaller",
    triggering: [
      "body: {text: Midnight express, modifiers: [fixedSize, {frame: {width: 90}}, clipped]}",
      "body: {text: Midnight, modifiers: [{frame: {height: 8}}, {cornerRadius: 4}]}",
    ],
    passing: [
      "body: {text: Midnight express, modifiers: [fixedSize, {frame: {width: 160}}, clipped]}",
      "body: {map: {choropleth: {region: [Chad, Peru], value: [1, 2]}, focus: Chad}}",
      "body: {text: Jiffy gypsy, modifiers: [{font: {size: 40, italic: true}}, clipped]}",
      "body: {scrollView: {forEach: {in: range(20), view: {text: 'Row ${index}'}}}, modifiers: [{frame: {height: 95}}]}",
      "body: {text: Midnight express, modifiers: [fixedSize, {offset: {x: -40 * time}}, {frame: {width: 60}}, clipped]}",
      """
      state: {y: 12}
      timeline: [{at: 1s, set: {y: 0}}]
      body: {text: Midnight, modifiers: [{offset: {y: y}}, clipped]}
      """,
    ])

  func check(_ sampled: SampledFrames) -> [Diagnostic] {
    sampled.textsInPicture.compactMap { track in
      ClippedInterval(of: track, in: sampled) { $0.window.isEmpty ? nil : $0.window }.map {
        finding(
          "\($0.sample.quote) is clipped by \($0.lengthText) at the \($0.side), at \(sampled.time(of: $0.sample.frame))",
          at: track.span)
      }
    }
  }
}
