import FlipbookCore
import FlipbookDriver
import FlipbookLint
import FlipbookPlatform
import FlipbookRenderTree
import Foundation
import Testing

final class ImageViewTests {
  private let folder: URL = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)

  init() throws {
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    let disc = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 10'><circle cx='5' cy='5' r='5'/></svg>"
    try Data(disc.utf8).write(to: folder.appending(path: "disc.svg"))
  }

  deinit { try? FileManager.default.removeItem(at: folder) }

  private func scene(_ body: String, canvas: String = "") throws -> String {
    let file = folder.appending(path: "scene.yaml")
    try Data("canvas: {width: 100, height: 100, \(canvas)}\nbody: \(body)\n".utf8).write(to: file)
    return file.path
  }

  private func stage(_ body: String, canvas: String = "") throws -> Stage {
    let path = try scene(body, canvas: canvas)
    return try Stage(source: String(contentsOfFile: path, encoding: .utf8), path: path)
  }

  private func lintRules(_ body: String, canvas: String = "") throws -> [String] {
    let path = try scene(body, canvas: canvas)
    return try onDeepStack { try CompiledScene.lint(path).map(\.rule) }
  }

  @Test(arguments: [("", 300), ("{scaleEffect: 5}", 600), ("{scaleEffect: 13}", 2400), ("{rotation3DEffect: 9}", 2400)])
  func aLargePhotoIsDecodedAtTheSizeThatItNeeds(modifier: String, width: Int) throws {
    let photo = folder.appending(path: "photo.jpg").path
    let making = ["-v", "error", "-f", "lavfi", "-i", "gradients=s=2400x2400:seed=1", "-frames:v", "1", photo]
    _ = try ProgramOutput(of: "ffmpeg", making, until: Cancellation())
    let stage = try stage("{image: {file: photo.jpg, resizable: true}, modifiers: [\(modifier)]}")
    var node = try onDeepStack { try stage.compiled.picture(at: .zero).root }
    while let inner = node.children.first { node = inner }
    guard case .image(let bitmap, _) = node else { throw CancellationError() }
    #expect(bitmap.width == width && bitmap.height == width)
  }

  @Test(arguments: [
    ("{image: {file: disc.svg, resizable: true}, modifiers: [{padding: 10}]}", 1, 80.0, 80.0),
    ("{image: disc.svg, modifiers: [{scaleEffect: 7.77}, {rotationEffect: 30}]}", 1, 77.7, 77.7),
    ("{image: disc.svg, modifiers: [{scaleEffect: {scale: [2, 9]}}]}", 1, 20, 90), ("{image: disc.svg}", 4, 40, 40),
  ])
  func anSVGIsSharpAtAnyScale(body: String, scale: Int, width: Double, height: Double) throws {
    let frame = try stage(body, canvas: "scale: \(scale)").frame()
    #expect(abs(frame.ink.area / (.pi * width * height / 4) - 1) < 0.01)
    // An edge one pixel wide has about as many grey pixels as the box around it has on its rim.
    #expect(Double(frame.darkness.count { $0 > 0.1 && $0 < 0.9 }) < 2.4 * (width + height))
    #expect(try !lintRules(body, canvas: "scale: \(scale)").contains("enlarged-image"))
  }

  @Test func anSVGIsSharpWhereOnlyASliverOfItFitsTheCanvas() throws {
    let body = "{image: disc.svg, modifiers: [{scaleEffect: 20000}, {offset: {x: 100000}}]}"
    let frame = try stage(body).frame()
    #expect(frame[48, 50] == [255, 255, 255] && frame[51, 50] == [0, 0, 0])
    #expect(try !lintRules(body).contains("enlarged-image"))
  }

  @Test func aGIFPlaysByItsSlidesClockAndSetsTheDuration() throws {
    // One pixel, red for 0.5 s and then blue for 1 s.
    var gif: [UInt8] = Array("GIF89a".utf8) + [1, 0, 1, 0, 0x80, 0, 0, 255, 0, 0, 0, 0, 255]
    for (index, delay) in [(0, 50), (1, 100)] as [(UInt8, UInt8)] {
      gif += [0x21, 0xF9, 4, 0, delay, 0, 0, 0, 0x2C, 0, 0, 0, 0, 1, 0, 1, 0, 0, 7, 3, 128, index, 129, 0]
    }
    try Data(gif + [0x3B]).write(to: folder.appending(path: "blink.png"))
    let image = "{image: {file: blink.png, resizable: true}}"
    let slides = try stage(
      "{sequence: {transition: identity, slides: [{duration: 3s, view: circle}, {duration: 3s, view: \(image)}]}}"
    )
    #expect(try [3.49, 3.5, 5].map { try slides.frame(at: $0)[50, 50] } == [[255, 0, 0], [0, 0, 255], [0, 0, 255]])
    #expect(try stage(image).compiled.evaluator.duration.value == 2)
    let late = try stage("{image: {file: blink.png, resizable: true, at: 2s}}")
    #expect(try [1, 2.49, 2.5].map { try late.frame(at: $0)[50, 50] } == [[255, 0, 0], [255, 0, 0], [0, 0, 255]])
    #expect(late.compiled.evaluator.duration.value == 4)
  }

  @Test func aPointOfAPhotoMovesEvenlyInASlowZoom() throws {
    // A soft spot, 35 points right of the middle once the photo is halved.
    var photo = Frame(width: 200, height: 200)
    photo.pixels = photo.pixels.indices.map { index in
      let distance = hypot(Double(index / 4 % 200) - 169.5, Double(index / 800) - 99.5)
      return index % 4 == 3 ? 255 : UInt8((255 - 255 * exp(-distance * distance / 50)).rounded())
    }
    try photo.write(to: folder.appending(path: "spot.png"))
    let zoom = try stage("{image: {file: spot.png, resizable: true}, modifiers: [{scaleEffect: 1 + 0.02 * time / 5}]}")
    let places = try (0...25).map { try zoom.frame(at: Double($0) / 5).ink.x }
    let step = 35 * 0.02 / 25
    #expect(isClose(zip(places.dropFirst(), places).map(-), Array(repeating: step, count: 25), within: step / 2))
  }

  @Test func aBigReductionDoesNotAlias() throws {
    var stripes = Frame(width: 1237, height: 64)
    stripes.pixels = stripes.pixels.indices.map { $0 % 4 == 3 || $0 / 4 % 1237 % 2 == 0 ? 255 : 0 }
    try stripes.write(to: folder.appending(path: "stripes.png"))
    let frame = try stage("{image: {file: stripes.png, resizable: true}}").frame()
    // Of 127.5 levels, an exact box of 12.37 pixels would let up to 6.5 through.
    #expect(try #require((1..<98).map { abs(frame[$0, 50][0] - 127.5) }.max()) < 6.5)
  }

  @Test func aBrokenFileIsAnErrorAtItsLine() throws {
    try Data("<!DOCTYPE html><html><svg/></html>".utf8).write(to: folder.appending(path: "logo.png"))
    let path = try scene("{image: logo.png}")
    let loaded = try onDeepStack { try CompiledScene.load(path) }
    let error = try #require(loaded.diagnostics.first)
    #expect(loaded.compiled == nil && error.span?.line == 2 && error.message.contains("HTML"))
  }
}
