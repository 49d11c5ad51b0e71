import CSound
import FlipbookCore
import FlipbookPlatform

/// A short and whole WAV, FLAC, Vorbis or MP3 file, read by libsndfile. Starting ffprobe and ffmpeg for it would take a
/// hundred times as long, and a film may have hundreds. Whatever is in doubt is left to them.
struct ShortSound {
  private static let mostSeconds: Int = 30
  private static let formats: Set<Int> = [
    SF_FORMAT_PCM_U8, SF_FORMAT_PCM_16, SF_FORMAT_PCM_24, SF_FORMAT_PCM_32, SF_FORMAT_FLOAT, SF_FORMAT_VORBIS,
    SF_FORMAT_MPEG_LAYER_III,
  ]

  private let rate: Double
  private let samples: [Stereo]

  var duration: Double { Double(samples.count) / rate }

  init?(_ file: OpenFile, at path: String) throws {
    guard file.size < 16 << 20, path != "-", try Self.statesItsOwnSize(file) else { return nil }
    let library = try LoadedLibrary(.soundFiles)
    let (open, read): (SoundFileOpen, SoundFileRead) = (
      try library.function("sf_open"), try library.function("sf_readf_float")
    )
    let finish: SoundFileClose = try library.function("sf_close")
    var facts = SF_INFO()
    guard let sound = open(path, Int32(SFM_READ), &facts) else { return nil }
    defer { _ = finish(sound) }
    let (count, channels) = (Int(facts.frames), Int(facts.channels))
    guard (1...2).contains(channels), (4000...192_000).contains(facts.samplerate),
      (1...Self.mostSeconds * Int(facts.samplerate)).contains(count),
      Self.formats.contains(Int(facts.format) & SF_FORMAT_SUBMASK)
    else { return nil }
    var values = [Float](repeating: 0, count: count * channels)
    guard read(sound, &values, facts.frames) == count else { return nil }
    rate = Double(facts.samplerate)
    samples = (0..<count).map { Stereo(values[$0 * channels], values[$0 * channels + channels - 1]).tamed }
  }

  /// At the mix's rate.
  func resampled() throws -> [Stereo] {
    guard rate != Double(Soundtrack.sampleRate) else { return samples }
    let resample: Resample = try LoadedLibrary(.resampler).function("soxr_oneshot")
    var (result, made) = ([Stereo](repeating: .zero, count: Soundtrack.sample(at: duration) + 1), 0)
    _ = resample(
      rate, Double(Soundtrack.sampleRate), 2, samples, samples.count, nil, &result, result.count, &made, nil, nil, nil)
    return Array(result.prefix(made))
  }

  /// libsndfile would silently stop at a cut, or at the end of the first of two files that were joined.
  private static func statesItsOwnSize(_ file: OpenFile) throws -> Bool {
    let head = try file.bytes(in: 0..<64)[...]
    if head.has("RIFF") { return head.has("WAVE", at: 8) && head.littleEndian(at: 4, size: 4) + 8 == file.size }
    if head.has("OggS") {
      return try file.lastOggPage().map {
        $0.isMarkedLast && $0.spareBytes == 0 && $0.serial == head.littleEndian(at: 14, size: 4)
      } == true
    }
    guard !head.has("fLaC") else { return true }
    let tagSize = head.has("ID3") ? (6..<10).reduce(0) { $0 << 7 | head.byte(at: $1) } + 10 : 0
    let frame = try file.bytes(in: min(tagSize, file.size)..<min(tagSize + 64, file.size))[...]
    // An encoder's first frame has flags, a count of frames and a count of bytes.
    guard frame.byte(at: 0) == 0xFF,
      let start = [13, 21, 36].first(where: { frame.has("Xing", at: $0) || frame.has("Info", at: $0) }),
      frame.byte(at: start + 7) & 3 == 3
    else { return false }
    return [0, 128].contains(file.size - tagSize - (12..<16).reduce(0) { $0 << 8 | frame.byte(at: start + $1) })
  }
}

extension Stereo {
  /// A file of floats may hold anything.
  var tamed: Stereo { abs(x) < 1e6 && abs(y) < 1e6 ? self : .zero }
}
