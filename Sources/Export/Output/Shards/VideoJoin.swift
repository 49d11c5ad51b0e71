import FlipbookCore
import FlipbookPlatform

/// Writes a video from shards that have been checked.
struct VideoJoin {
  private static let sampleRate: Int = 48_000

  let path: String
  let format: VideoFormat
  let folder: String
  let parts: [ShardSurvey.Part]
  let context: SinkContext

  func run(_ onProgress: Merge.Progress) throws {
    if file(of: parts[0], VideoShards.losslessSuffix) == nil { try copyPackets() } else { try encode(onProgress) }
  }

  private func file(of part: ShardSurvey.Part, _ suffix: String) -> String? {
    part.manifest.products[part.shard.name + suffix].map { _ in folder + part.shard.name + suffix }
  }

  /// A shard in which nothing plays has no file of sound.
  private var sound: SoundFeed? {
    func sample(ofFrame frame: Int) -> Int {
      Int(saturating: (context.frameRate.time(ofFrame: frame).value * Double(Self.sampleRate)).rounded())
    }
    let pieces = parts.map { part in
      (
        file: file(of: part, VideoShards.soundSuffix),
        samples: sample(ofFrame: part.frames.upperBound) - sample(ofFrame: part.frames.lowerBound)
      )
    }
    guard pieces.contains(where: { $0.file != nil }) else { return nil }
    return SoundFeed(sampleRate: Self.sampleRate) { write in
      for (file, samples) in pieces {
        if let file {
          try forEachPiece(ofFileAt: file, write)
        } else {
          for left in stride(from: samples, to: 0, by: -Self.sampleRate) {
            try write([UInt8](repeating: 0, count: 4 * min(left, Self.sampleRate)))
          }
        }
      }
    }
  }

  private func copyPackets() throws {
    let input = try sound.map { try SoundInput(encoding: $0, for: path, format: format, context: context, cache: nil) }
    defer { input?.discard() }
    let files = parts.map {
      PacketJoin.Part(path: folder + $0.shard.name + "." + format.fileExtension, frames: $0.frames)
    }
    try PacketJoin(path: path, format: format, context: context).run(files, sound: input)
  }

  /// The frames take the very way of a single run's, so the file is the same.
  private func encode(_ onProgress: Merge.Progress) throws {
    let destination = Destination.video(path, format)
    let encoder = destination.encoding(in: context).makeEncoder(threads: Machine.coreCount)
    let encoded = EncodedFrame()
    var frame = Frame(width: context.width, height: context.height)
    let sink = try destination.open(context) { sound }
    do {
      for part in parts {
        let source = folder + part.shard.name + VideoShards.losslessSuffix
        let decoder = try Subprocess(
          context.ffmpeg,
          arguments: ["-v", "error", "-f", "image2pipe", "-c:v", "png", "-i", "file:" + source]
            + ["-f", "rawvideo", "-pix_fmt", "rgba", "pipe:1"], flow: .fromProgram, until: context.cancellation)
        for number in part.frames {
          frame.pixels = try decoder.read(count: 4 * context.width * context.height)
          guard frame.pixels.count == 4 * context.width * context.height else {
            let ending = try decoder.finish()
            throw Diagnostic(
              rule: "encoder-failed",
              "cannot read frame \(number) from `\(source)`: ffmpeg \(ending)\n" + decoder.errorOutput,
              hint: ending.hint ?? "check the free memory, and that `ffmpeg -decoders` lists png")
          }
          encoder.encode(&frame, into: encoded)
          try sink.write(encoded, number: number)
          onProgress("encoding", number - part.manifest.frames.lowerBound + 1, context.frameCount)
        }
      }
      try sink.finish()
    } catch {
      sink.abandon()
      throw error
    }
  }
}
