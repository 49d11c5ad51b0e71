import FlipbookCore
import FlipbookElements
import FlipbookScene
import Foundation

/// Makes scenes of the elements' examples, in a folder with the files that they name.
struct ExampleScenes {
  /// What modifiers and transitions act on. Its flat colours keep the pictures small.
  static let subject: String = """
    {vstack: [{symbol: sun.max.fill, modifiers: [{foregroundStyle: orange}]}, {text: Day 11 of 40 at sea}], \
    modifiers: [{frame: {width: 110, height: 76}}, {padding: {bottom: 8}}, \
    {background: {content: {color: teal, modifiers: [{frame: {height: 8}}]}, alignment: bottom}}, \
    {background: cyan.opacity(0.3)}]}
    """

  let folder: Scratch

  init() throws {
    folder = try Scratch()
    var photo = Frame(width: 48, height: 32)
    photo.pixels = (0..<48 * 32).flatMap { (index: Int) -> [UInt8] in
      let (y, x) = index.quotientAndRemainder(dividingBy: 48)
      return [UInt8(x * 5), UInt8(y * 8), x < 24 ? 40 : 220, 255]
    }
    try photo.write(to: URL(filePath: folder.path("photo.png")))
    // ffmpeg tells a format by its content, and this one is a line of text and raw planes.
    var clip = Data("YUV4MPEG2 W48 H32 F1:1 C420jpeg\nFRAME\n".utf8)
    for index: Int in 0..<48 * 32 { clip.append(UInt8(60 + index % 48 * 3)) }
    for row: UInt8 in 0..<32 { clip.append(contentsOf: [UInt8](repeating: 200 - row * 3, count: 24)) }
    try clip.write(to: URL(filePath: folder.path("clip.mp4")))
    let squareWave: [UInt8] = (0..<16_000).map { $0 % 40 < 20 ? 30 : 226 }
    for name in ["music.wav", "voice.wav"] { try folder.writeSound(name, samples: squareWave) }
    try FileManager.default.copyItem(
      atPath: projectFolder.path + "/Scenes/speakers.csv", toPath: folder.path("speakers.csv"))
    for source in ["Tests/DocsTests/Fixtures", "Scenes/Films/Media"].map({ projectFolder.appending(path: $0).path }) {
      for name in try FileManager.default.contentsOfDirectory(atPath: source) {
        try FileManager.default.copyItem(atPath: source + "/" + name, toPath: folder.path(name))
      }
    }
  }

  static func declarations(of kind: Declaration.Kind) -> [Declaration] {
    Registry.standard.entries.map(\.declaration).filter { $0.kind == kind }
  }

  /// Without a canvas. A transition arrives at 0 s and leaves at 2 s, each in a second.
  static func source(for declaration: Declaration) -> String {
    // An example is in block or flow style, and means the same as an item of a block list.
    let item = "- " + declaration.example.split(separator: "\n").joined(separator: "\n      ")
    let value = declaration.example.contains(":") ? "{\(declaration.example)}" : declaration.example
    let around = "body:\n  zstack: [\(subject)]\n"
    return switch declaration.kind {
    case _ where declaration.example.split(separator: "\n").contains { $0.hasPrefix("body:") }: declaration.example
    case .view: "body:\n  zstack:\n    \(item)\n  modifiers: [{foregroundStyle: indigo}, {padding: 14}]"
    case .modifier: "\(around)  modifiers:\n    \(item)"
    case .shape: "\(around)  modifiers: [{clipShape: \(value)}]"
    case .style: "\(around)  modifiers: [{overlay: {content: \(value), in: circle}}]"
    case .transition: "\(around)  if: on\n  modifiers: [{transition: \(value)}]\n\(toggling(at: 0, 2))"
    case .animation: "\(around)  modifiers: [{offset: {x: 0 if on else -45}}]\n\(toggling(at: 0.3, with: value))"
    }
  }

  func stage(_ source: String, scale: Double) throws -> Stage {
    let canvas = "canvas: {width: 200, height: 130, scale: \(scale), duration: 9}\n"
    return try Stage(source: canvas + source, path: folder.path("scene.yaml"))
  }
}
