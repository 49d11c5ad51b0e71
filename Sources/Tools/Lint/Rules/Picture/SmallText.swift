import FlipbookCore

struct SmallText: PictureRule {
  let declaration: RuleDeclaration = RuleDeclaration(
    "small-text", .warning,
    reason: """
      Text smaller than 1/60 of the canvas's shorter side, which is 18 pixels at 1080p, is lost on a phone and in \
      compression; so is any under 6 pixels. The default font is too small on a canvas of 1920 × 1080 points.
      """,
    hint: "use a larger `font`, or a smaller canvas with a `scale`",
    triggering: [
      "canvas: {width: 1920, height: 1080}\nbody: {text: Hello}",
      "body: {text: Hello, modifiers: [{scaleEffect: 0.1}]}",
      "canvas: {width: 320, height: 180}\nbody: {text: Hello, modifiers: [{font: {size: 4}}]}",
    ],
    passing: [
      "canvas: {width: 640, height: 360, scale: 3}\nbody: {text: Hello}",
      "canvas: {width: 1080, height: 1920}\nbody: {text: Hello, modifiers: [{font: {size: 18}}]}",
      "body: {text: Hello, show: {at: 0, animation: {easeIn: 2s}}, modifiers: [{transition: scale}]}",
      "state: {zoom: 0.1}\ntimeline: [{at: 1s, set: {zoom: 1}}]\nbody: {text: Hello, modifiers: [{scaleEffect: zoom}]}",
    ])

  func check(_ sampled: SampledFrames) -> [Diagnostic] {
    let least = max(sampled.shortSide / 60, 6 / max(sampled.canvas.scale, 1))
    return sampled.texts.compactMap { track in
      // Text that is zoomed in on has its moment.
      let legible = Set(track.samples.filter { $0.isInPicture && $0.placement.fontSize >= least - 1e-6 }.map(\.words))
      return track.firstLasting { $0.isInPicture && $0.placement.fontSize > 0 && !legible.contains($0.words) }.map {
        finding(
          "\($0.quote) is \((($0.placement.fontSize * 10).rounded(.down) / 10).plainText) pt high at "
            + "\(sampled.time(of: $0.frame)); on this canvas text needs \(((least * 10).rounded(.up) / 10).plainText) pt",
          at: track.span)
      }
    }
  }
}
