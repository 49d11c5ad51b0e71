import FlipbookCore
import FlipbookPlatform
import Foundation
import Testing

@testable import FlipbookOutput

struct AACEncoderTests {
  private let scratch: Scratch
  /// A chord, with a burst of noise now and then so that the encoder switches windows.
  private let samples: [Int16]

  init() throws {
    scratch = try Scratch()
    var generator = SeededGenerator(seed: 5)
    samples = (0..<200_123).flatMap { index in
      let chord = sin(Double(index) * 0.05) * 6000 + sin(Double(index) * 0.131) * 4000
      let burst = exp(-Double(index % 7777) / 100) * Double.random(in: -9000...9000, using: &generator)
      return [Int16(chord + burst), Int16(chord)]
    }
    try Data(samples.flatMap { [UInt8(truncatingIfNeeded: $0), UInt8(truncatingIfNeeded: $0 >> 8)] })
      .write(to: URL(fileURLWithPath: scratch.path("mix")))
  }

  /// The root mean square of the error in each stretch of 1,024 samples, and how far the reported peak is from the file's.
  private func errors(chunkPackets: Int) throws -> (errors: [Double], peakError: Double) {
    let context = SinkContext(
      width: 2, height: 2, frameRate: Fraction(30), frameCount: 1, isWholeScene: true, isTransparent: false,
      quality: .standard, ffmpegArguments: [], cancellation: Cancellation()
    ) { Issue.record("\($0)") }
    let encoder = AACEncoder(
      mix: scratch.path("mix"), sampleCount: samples.count / 2, sampleRate: 48000, bitRate: "256k",
      path: scratch.path("a.mp4"), context: context, cache: nil, chunkPackets: chunkPackets)
    let packets = try PendingFile(replacing: scratch.path("packets"), followingLink: true)
    defer { packets.discard() }
    let peak = try encoder.write(to: packets, options: [], measures: true)
    let video = try PendingFile(replacing: scratch.path("a.mp4"), followingLink: true)
    try FFmpeg(
      encoder.arguments(reading: packets) + ["-c", "copy", "-f", "mp4"], writing: video, for: "a", context: context
    ).finish()
    try video.commit()
    let bytes = try scratch.output(of: "ffmpeg", ["-v", "error", "-i", scratch.path("a.mp4"), "-f", "s16le", "-y"])
    #expect((2 * samples.count..<2 * samples.count + 4096).contains(bytes.count))
    let errors = stride(from: 0, to: samples.count - 2048, by: 2048).map { start in
      let squares = (start..<start + 2048).map { (index: Int) -> Double in
        let decoded = bytes.span.bytes.unsafeLoadUnaligned(fromByteOffset: 2 * index, as: Int16.self)
        return pow(Double(decoded) - Double(samples[index]), 2)
      }
      return (squares.reduce(0, +) / 2048).squareRoot()
    }
    let dense = try scratch.output(
      of: "ffmpeg", ["-v", "error", "-i", scratch.path("a.mp4"), "-ar", "192000", "-f", "f32le", "-y"])
    let truePeak = dense.withUnsafeBytes { $0.assumingMemoryBound(to: Float.self).map(abs).max() }
    return (errors, abs(peak - Double(try #require(truePeak))))
  }

  @Test func seamsAreAsCleanAsOneRun() throws {
    let whole = try errors(chunkPackets: 1000)
    let chunked = try errors(chunkPackets: 23)
    let worst = try #require(whole.errors.max())
    // A shift by one packet would give about the chord's own level, of 5,000.
    #expect(worst < 1500)
    #expect(try #require(chunked.errors.max()) < 1.5 * worst)
    let (seamed, unbroken) = (chunked.errors.reduce(0, +), whole.errors.reduce(0, +))
    #expect(seamed < 1.2 * unbroken)
    #expect(chunked.peakError < 0.01)
  }
}
