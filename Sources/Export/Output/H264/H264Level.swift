import FlipbookCore

/// A level of H.264, from table A-1 of the standard: how large, how fast and how dense a stream may be.
///
/// x264 declares the lowest level that holds a stream's size, rate and caps, but keeps to no bit rate unless it is
/// given caps. So we give those of the level that we want declared.
struct H264Level: Hashable {
  /// The decoder's buffer, which fills at the level's rate and gives up one frame at a time (annex C).
  struct Buffer {
    private let bitsPerFrame: Double
    private let size: Double
    /// No frame may be more than half of the raw pixels that the level decodes in its time.
    private let largestFrame: Double
    private var bits: Double

    init(of level: H264Level, frameRate: Fraction, bits: Int) {
      bitsPerFrame = Double(level.bitRate * 1000) / frameRate.value
      size = Double(level.bufferSize * 1000)
      largestFrame = 384 * Double(level.blocksPerSecond) / frameRate.value / 2
      self.bits = Double(bits)
    }

    /// Returns whether the next frame is there in time.
    mutating func take(bytes: Int) -> Bool {
      let left = bits - Double(8 * bytes)
      bits = min(size, left + bitsPerFrame)
      return left >= 0 && Double(bytes) <= largestFrame
    }
  }

  /// Rates are in kbit/s and buffers in kbit. They are the figures of Main and Baseline, which High exceeds by a
  /// quarter.
  private static let all: [H264Level] = [
    (10, 1485, 99, 64, 175), (11, 3000, 396, 192, 500), (12, 6000, 396, 384, 1000), (13, 11_880, 396, 768, 2000),
    (20, 11_880, 396, 2000, 2000), (21, 19_800, 792, 4000, 4000), (22, 20_250, 1620, 4000, 4000),
    (30, 40_500, 1620, 10_000, 10_000), (31, 108_000, 3600, 14_000, 14_000), (32, 216_000, 5120, 20_000, 20_000),
    (40, 245_760, 8192, 20_000, 25_000), (41, 245_760, 8192, 50_000, 62_500), (42, 522_240, 8704, 50_000, 62_500),
    (50, 589_824, 22_080, 135_000, 135_000), (51, 983_040, 36_864, 240_000, 240_000),
    (52, 2_073_600, 36_864, 240_000, 240_000), (60, 4_177_920, 139_264, 240_000, 240_000),
    (61, 8_355_840, 139_264, 480_000, 480_000), (62, 16_711_680, 139_264, 800_000, 800_000),
  ].map(H264Level.init)
  /// Every phone plays it, and the levels below would starve film grain.
  private static let lowestDefault: Int = 41

  /// Ten times the level.
  private let number: Int
  private let blocksPerSecond: Int
  private let blocksPerFrame: Int
  private let bitRate: Int
  private let bufferSize: Int

  /// `name` is as `-level` takes it: `3.1` or `31`.
  static func named(_ name: String) -> H264Level? {
    Double(name).flatMap { value in
      all.first { $0.number == Int(saturating: (value < 10 ? value * 10 : value).rounded()) }
    }
  }

  /// `nil` for a picture or a rate beyond all levels.
  static func fitting(width: Int, height: Int, frameRate: Fraction) -> H264Level? {
    let across = (width + 15) / 16
    let down = (height + 15) / 16
    return all.first {
      $0.number >= lowestDefault && across * down <= $0.blocksPerFrame
        && max(across * across, down * down) <= 8 * $0.blocksPerFrame
        && Double(across * down) * frameRate.value <= Double($0.blocksPerSecond)
    }
  }

  var name: String { "\(number / 10).\(number % 10)" }
  var caps: [String] { ["-maxrate:v", "\(bitRate)k", "-bufsize:v", "\(bufferSize)k"] }

  func x264Caps(startingWith bits: Int) -> String {
    "vbv-maxrate=\(bitRate) vbv-bufsize=\(bufferSize) vbv-init=\(Double(bits) / Double(bufferSize * 1000))"
  }

  /// The bits that a part may count on at its start, if it is encoded apart and then joined to others. It cannot know
  /// how full they leave the decoder's buffer, so it takes no more than High's further quarter makes up for.
  func initialBits(ofPartLasting seconds: Double) -> Int {
    min(bufferSize, Int(saturating: Double(bitRate) * seconds)) * 1000 / 4
  }
}
