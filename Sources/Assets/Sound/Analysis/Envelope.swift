import CSound
import FlipbookCore
import FlipbookPlatform

/// How strong a sound is in each hundredth of a second, as a whole or in bands. A full-scale sine is 0 dB.
package struct Envelope: Sendable {
  package static let rate: Double = 100
  package static let bandCount: Int = 64
  private static let hop: Int = Soundtrack.sampleRate / 100
  private static let windowLength: Int = 2048
  private static let amplitudes: [Double] = (0...255).map(Double.init).map { (step: Double) -> Double in
    step == 0 ? 0 : pow(10, (step / 2 - 120) / 20)
  }
  private static let recent: LRUCache<Digest, Envelope> = LRUCache(budget: 128 << 20)

  /// Half decibels above -120, a row for each moment.
  let steps: [UInt8]
  package let width: Int
  /// Below this the sound counts as a pause: well under its loud parts, and over its noise.
  let threshold: Double

  var count: Int { steps.count / width }

  /// It is kept by the file's content, in memory and on disk.
  package static func of(_ file: MediaFile, inBands: Bool) throws -> Envelope {
    let (width, key) = (
      inBands ? bandCount : 1, file.digest.adding(buildIdentity ?? Digest()).adding(inBands ? "bands" : "level")
    )
    return try recent.value(
      for: key, cost: { 1000 + $0.steps.count },
      make: {
        if let known = DiskCache.sound?.bytes(for: key) { return Envelope(steps: known, width: width) }
        let steps =
          inBands
          ? try bands(of: file)
          : try rows(of: file, length: hop) {
            [step(ofPower: Double($0.reduce(0) { $0 + ($1 * $1).sum() }) / Double(hop))]
          }
        DiskCache.sound?.keep(steps, for: key)
        return Envelope(steps: steps, width: width)
      })
  }

  private init(steps: [UInt8], width: Int) {
    (self.steps, self.width) = (steps, width)
    let all = width == 1 ? steps.spread(atMost: 20_000).sorted() : []
    let heard = all.filter { $0 > 120 }
    let (noise, loud) = heard.isEmpty ? (0, 255) : (Int(all[all.count / 20]), Int(heard[heard.count * 9 / 10]))
    threshold = Self.amplitudes[max(120, min(max(loud - 56, noise + 12), loud - 24))]
  }

  /// At a time of the file's own, and 0 beyond its ends.
  package func amplitude(at time: Double, band: Int = 0) -> Double {
    let place = time * Self.rate
    guard place >= 0, place < Double(count) else { return 0 }
    let (row, next) = (Int(place), min(Int(place) + 1, count - 1))
    return mix(
      Self.amplitudes[Int(steps[row * width + band])], Self.amplitudes[Int(steps[next * width + band])],
      place - Double(row))
  }

  private static func step(ofPower power: Double) -> UInt8 {
    UInt8(clamping: Int(saturating: (20 * log10(max(power, 1e-20)) + 240).rounded()))
  }

  /// `measure` gets the samples around each moment.
  private static func rows(of file: MediaFile, length: Int, measure: (ArraySlice<Stereo>) -> [UInt8]) throws -> [UInt8]
  {
    guard let sound = file.sound else { return [] }
    var (steps, waiting) = ([UInt8](), [Stereo](repeating: .zero, count: length / 2))
    func take(_ samples: [Stereo]) {
      waiting += samples
      let starts = stride(from: 0, through: waiting.count - length, by: hop)
      for start in starts { steps += measure(waiting[start..<start + length]) }
      waiting.removeFirst(starts.underestimatedCount * hop)
    }
    try sound.decode(0..<Soundtrack.sample(at: sound.duration), of: file) { take([Stereo](bytes: $0)) }
    take([Stereo](repeating: .zero, count: length / 2))
    return steps
  }

  /// The bands are equally wide in pitch, from 40 Hz to 16 kHz.
  private static func bands(of file: MediaFile) throws -> [UInt8] {
    let library = try LoadedLibrary(.fft)
    let (makePlan, transform): (FFTPlan, FFTRun) = (
      try library.function("kiss_fftr_alloc"), try library.function("kiss_fftr")
    )
    var size = 0
    _ = makePlan(Int32(windowLength), 0, nil, &size)
    var memory = [UInt8](repeating: 0, count: size)
    let window = (0..<windowLength).map {
      Float(1 - cos(2 * .pi * Double($0) / Double(windowLength))) / Float(windowLength)
    }
    let edges = (0...bandCount).map {
      40 * pow(400, Double($0) / Double(bandCount)) * Double(windowLength) / Double(Soundtrack.sampleRate) + 0.5
    }
    var (input, bins) = (window, [Stereo](repeating: .zero, count: windowLength / 2 + 1))
    return try memory.withUnsafeMutableBytes { memory in
      let plan = makePlan(Int32(windowLength), 0, memory.baseAddress, &size)
      return try rows(of: file, length: windowLength) { samples in
        for place in 0..<windowLength { input[place] = samples[samples.startIndex + place].sum() * window[place] }
        transform(plan, input, &bins)
        return (0..<bandCount).map { band in
          var power = 0.0
          for bin in Int(edges[band])...Int(edges[band + 1]) {
            power +=
              Double((bins[bin] * bins[bin]).sum())
              * (min(Double(bin + 1), edges[band + 1]) - max(Double(bin), edges[band]))
          }
          // Hann's window spreads a tone over a bin and a half.
          return step(ofPower: power / 1.5)
        }
      }
    }
  }
}
