import FlipbookCore
import FlipbookPlatform
import Foundation
import Testing

@testable import FlipbookOutput

extension Frame {
  init(width: Int, height: Int, color: (_ x: Int, _ y: Int) -> [UInt8]) {
    self.init(width: width, height: height)
    pixels = (0..<width * height).flatMap { color($0 % width, $0 / width) }
  }

  static func noise(width: Int, height: Int, seed: UInt64) -> Frame {
    var (frame, generator) = (Frame(width: width, height: height), SeededGenerator(seed: seed))
    frame.pixels = frame.pixels.map { _ in UInt8(truncatingIfNeeded: generator.next()) }
    return frame
  }
}

/// Sends frames through a sink as the pipeline does, and returns the warnings and notes.
@discardableResult
func deliver(
  _ frames: [Frame], to output: String, from first: Int? = nil, rate: Fraction = Fraction(30),
  ffmpeg: String = "ffmpeg", isInterrupted: Bool = false
) throws -> [Diagnostic] {
  var reports: [Diagnostic] = []
  var context = SinkContext(
    width: frames[0].width, height: frames[0].height, frameRate: rate, isWholeScene: first == nil,
    cancellation: Cancellation(), report: { reports.append($0) })
  context.ffmpeg = ffmpeg
  let destination = try Destination(output, inputPaths: [])
  let (sink, encoder, encoded) = (try destination.open(context), destination.encoding.makeEncoder(), EncodedFrame())
  do {
    for (index, var frame) in frames.enumerated() {
      encoder.encode(&frame, into: encoded)
      try sink.write(encoded, number: (first ?? 0) + index)
    }
    if isInterrupted { sink.abandon() } else { try sink.finish() }
  } catch {
    sink.abandon()
    throw error
  }
  return reports
}

extension Scratch {
  /// Runs ffmpeg or ffprobe with a file to write as its last argument, and returns that file.
  func output(of program: String, _ arguments: [String]) throws -> [UInt8] {
    let child = try Subprocess(
      program, arguments: ["-v", "error"] + arguments + [path("result")], until: Cancellation())
    try #require(try child.finish() == .exited(status: 0), "\(child.errorOutput)")
    defer { unlink(path("result")) }
    return try bytes("result")
  }

  func decode(_ name: String, as pixelFormat: String = "rgb24") throws -> [UInt8] {
    try output(of: "ffmpeg", ["-i", "file:" + path(name), "-f", "rawvideo", "-pix_fmt", pixelFormat])
  }
}
