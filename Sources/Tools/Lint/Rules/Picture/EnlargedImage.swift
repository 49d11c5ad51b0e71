import FlipbookCore
import FlipbookScene

struct EnlargedImage: PictureRule {
  /// A black PNG of 16 × 16 pixels.
  private static let icon: [String: RuleExample.File] = [
    "icon.png": .bytes([
      137, 80, 78, 71, 13, 10, 26, 10, 0, 0, 0, 13, 73, 72, 68, 82, 0, 0, 0, 16, 0, 0, 0, 16, 8, 0, 0, 0, 0, 58, 152,
      160, 189, 0, 0, 0, 13, 73, 68, 65, 84, 120, 218, 99, 96, 24, 5, 200, 0, 0, 1, 16, 0, 1, 127, 205, 3, 181, 0, 0, 0,
      0, 73, 69, 78, 68, 174, 66, 96, 130,
    ])
  ]

  let declaration: RuleDeclaration = RuleDeclaration(
    "enlarged-image", .warning,
    reason: """
      An image or a clip that is shown at more than twice its own pixels looks soft. `canvas.scale` counts; \
      an image that is blurred anyway does not.
      """,
    hint: "use a larger file, or show it smaller",
    triggering: [
      RuleExample("body: {image: {file: icon.png, resizable: true}, modifiers: [scaledToFit]}", files: Self.icon),
      RuleExample("canvas: {width: 100, height: 100, scale: 3}\nbody: {image: icon.png}", files: Self.icon),
      RuleExample(playing: "body: {video: {file: clip.y4m, resizable: true}}"),
    ],
    passing: [
      RuleExample("body: {image: icon.png}", files: Self.icon),
      RuleExample("body: {image: {file: icon.png, resizable: true}, modifiers: [{blur: 20}]}", files: Self.icon),
      RuleExample("body: {image: icon.png, show: {at: 1s}, modifiers: [{transition: {scale: 8}}]}", files: Self.icon),
      RuleExample(
        "body: {image: icon.png, modifiers: [{scaleEffect: 1.5}, {frame: {width: 8}}, clipped]}", files: Self.icon),
    ])

  func check(_ sampled: SampledFrames) -> [Diagnostic] {
    sampled.tracks.compactMap { track in
      func factor(_ sample: LeafSample) -> Double { sample.placement.pixelSize * sampled.canvas.scale }
      guard !track.isText, track.samples.contains(where: { factor($0) > 2 }) else { return nil }
      let soft = track.firstLasting {
        $0.isInPicture && !$0.placement.isInMask && factor($0) > 2.05 && $0.placement.blur < $0.placement.pixelSize / 2
      }
      return soft.map {
        let times = ((factor($0) * 10).rounded() / 10).plainText
        return finding(
          "this `\(track.name)` is enlarged \(times) times at \(sampled.time(of: $0.frame))",
          hint: "use a file \(times) times as wide, or show it smaller", at: track.span)
      }
    }
  }
}
