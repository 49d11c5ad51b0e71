import FlipbookAssets
import FlipbookCore
import FlipbookOutput
import Foundation
import Testing

/// Two opaque pictures, compared pixel by pixel.
struct Comparison {
  let expected: Frame
  let actual: Frame
  /// White, and red where a channel differs by more than the tolerance.
  private(set) var difference: Frame
  private(set) var differingPixels: Int = 0

  init(expected: Frame, actual: Frame, levels: Int) {
    (self.expected, self.actual, difference) = (expected, actual, Frame(width: actual.width, height: actual.height))
    difference.pixels = Array(repeating: 255, count: actual.pixels.count)
    guard expected != actual else { return }
    let isSameSize = (expected.width, expected.height) == (actual.width, actual.height)
    for start in stride(from: 0, to: actual.pixels.count, by: 4)
    where !isSameSize
      || (start..<start + 4).contains(where: { abs(Int(expected.pixels[$0]) - Int(actual.pixels[$0])) > levels })
    {
      differingPixels += 1
      difference.pixels.replaceSubrange(start + 1...start + 2, with: [0, 0])
    }
  }

  var sideBySide: Frame { Frame(tiling: [expected, actual, difference], columns: 3) }
}

extension Frame {
  init(opaquePNG file: URL) throws {
    let bitmap = try ImageLibrary().image(at: file.path)
    self.init(width: bitmap.width, height: bitmap.height)
    pixels = bitmap.pixels
  }

  func write(to file: URL) throws {
    try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
    try Data(encodePNG(self)).write(to: file)
  }
}

/// A failure leaves expected, actual and difference side by side in `out/failures`.
func expectPicture(
  _ actual: Frame, toMatch expected: Frame, named name: String, levels: Int = 0, strayPixels: Int = 0,
  sourceLocation: SourceLocation = #_sourceLocation
) throws {
  let comparison = Comparison(expected: expected, actual: actual, levels: levels)
  guard comparison.differingPixels > strayPixels else { return }
  let file = projectFolder.appending(path: "out/failures/\(name).png")
  try comparison.sideBySide.write(to: file)
  Issue.record("\(comparison.differingPixels) pixels differ: see \(file.path)", sourceLocation: sourceLocation)
}

let isRecording: Bool = ProcessInfo.processInfo.environment["FLIPBOOK_RECORD"] == "1"

/// With `FLIPBOOK_RECORD=1`, the picture replaces the golden one instead. Look at it before you commit it.
func expectGolden(
  _ actual: Frame, named name: String, in folder: URL = testFolder.appending(path: "Goldens"),
  sourceLocation: SourceLocation = #_sourceLocation
) throws {
  let file = folder.appending(path: name + ".png")
  let (levels, strayPixels) = (8, 20)
  if isRecording {
    // A picture that still matches stays as it is, so that recording changes only what has to change.
    let old = (try? Frame(opaquePNG: file)).flatMap {
      ($0.width, $0.height) == (actual.width, actual.height) ? $0 : nil
    }
    let strays = old.map { Comparison(expected: $0, actual: actual, levels: levels).differingPixels }
    if strays ?? .max > strayPixels { try actual.write(to: file) }
  }
  try expectPicture(
    actual, toMatch: Frame(opaquePNG: file), named: name, levels: levels, strayPixels: strayPixels,
    sourceLocation: sourceLocation)
}
