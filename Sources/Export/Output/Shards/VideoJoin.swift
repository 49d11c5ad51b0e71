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
    try withTemporaryFolder { links in
      // ffmpeg reads the names in a list as URLs, and a link spares them all quoting.
      var list = "ffconcat version 1.0\n"
      for part in parts {
        let name = part.shard.name + "." + format.fileExtension
        try makeLink(at: links + "/" + name, to: folder + name)
        let ends = [part.frames.lowerBound, part.frames.upperBound].map {
          Fraction(1_000_000).frame(at: context.frameRate.time(ofFrame: $0))
        }
        list += "file \(name)\nduration \(ends[1] - ends[0])us\n"
      }
      try writeFile(Array(list.utf8), to: links + "/list")
      let input = ["-f", "concat", "-i", "file:" + links + "/list"]
      // The options for the encoder are idle here, but those for the sound and the container apply.
      let options = Self.withoutProfile(format.arguments(in: context))
      let copying = ["-c:v", "copy", "-bsf:v", try timestamps(of: input)]
      let file = try PendingFile(replacing: path, followingLink: true)
      do {
        let sound = try sound.map { try SoundInput($0, for: path, format: format, context: context) }
        defer { sound?.discard() }
        try FFmpeg(input + (sound?.arguments ?? []) + options + copying, writing: file, for: path, context: context)
          .finish()
        try file.commit()
      } catch {
        file.discard()
        throw error
      }
    }
  }

  /// Only the encoder knows the names of its profiles and levels, and without it ffmpeg refuses them.
  private static func withoutProfile(_ options: [String]) -> [String] {
    func isProfile(_ word: String) -> Bool {
      ["-profile", "-vprofile", "-level"].contains(word.prefix { $0 != ":" }) && !word.contains(":a")
    }
    return zip([""] + options, options).filter { !isProfile($0) && !isProfile($1) }.map(\.1)
  }

  /// Gives each packet the times that it would have in a single run. Left alone, those of a `.webm` are rounded twice,
  /// and a shard too short for B-frames is decoded with less delay than its neighbours.
  private func timestamps(of input: [String]) throws -> String {
    let question = ["-v", "error", "-select_streams", "v:0", "-show_entries", "stream=has_b_frames", "-of", "csv=p=0"]
    let answer = try ProgramOutput(of: "ffprobe", question + input, until: context.cancellation)
    guard let delay = Int(answer.text.prefix(while: \.isNumber)) else {
      throw Diagnostic(
        rule: "encoder-failed", "cannot write `\(path)`: ffprobe \(answer.ending) on its shards\n" + answer.complaints,
        hint: answer.ending.hint ?? "check that this machine's ffmpeg is as new as that of those that rendered")
    }
    let rate = context.frameRate
    func ticks(ofFrame frame: String) -> String {
      "floor(\(frame)*\(rate.denominator)*round(1/TB)/\(rate.numerator)+0.5)"
    }
    let shown = delay == 0 ? "N" : "round(PTS*TB*\(rate.numerator)/\(rate.denominator))"
    return "setts=pts=\(ticks(ofFrame: shown)):dts=\(ticks(ofFrame: "(N-\(delay))"))"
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
