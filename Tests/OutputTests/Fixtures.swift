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
  isTransparent: Bool = false, quality: Quality = .standard, arguments: [String] = [], ffmpeg: String = "ffmpeg",
  isInterrupted: Bool = false
) throws -> [Diagnostic] {
  var reports: [Diagnostic] = []
  var context = SinkContext(
    width: frames[0].width, height: frames[0].height, frameRate: rate, frameCount: frames.count,
    isWholeScene: first == nil, isTransparent: isTransparent, quality: quality, ffmpegArguments: arguments,
    cancellation: Cancellation(), report: { reports.append($0) })
  context.ffmpeg = ffmpeg
  let destination = try Destination(output, inputPaths: [])
  let (encoder, encoded) = (destination.encoding(in: context).makeEncoder(), EncodedFrame())
  let sink = try destination.open(context)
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
    // Only libvpx reads the alpha of VP9.
    let input = (name.hasSuffix(".webm") ? ["-c:v", "libvpx-vp9"] : []) + ["-i", "file:" + path(name)]
    return try output(of: "ffmpeg", input + ["-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", pixelFormat])
  }

  /// The values of one of ffprobe's entries, such as `packet=duration`.
  func probe(_ name: String, _ entry: String) throws -> [String] {
    let text = try output(of: "ffprobe", ["-show_entries", entry, "-of", "default=nw=1:nk=1", path(name), "-o"])
    return String(decoding: text, as: UTF8.self).split(separator: "\n").map(String.init)
  }
}
