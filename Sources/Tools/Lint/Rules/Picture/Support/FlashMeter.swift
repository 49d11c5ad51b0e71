import FlipbookCore

/// Counts flashes in thumbnails of consecutive frames, by WCAG 2.2's general and red flash thresholds.
///
/// A field is a third of the frame each way, which is WCAG's ten degrees of vision. It swings when a quarter of it
/// changes one way. Pixels that change the other way count against those, so that grain and motion are no flashes.
struct FlashMeter {
  struct Burst {
    let isRed: Bool
    /// The frame of each swing, within one second.
    var swings: [Int]
    /// In points.
    let field: Rect
  }

  /// One pixel's way between peaks and valleys.
  private struct Cell {
    var low: Double
    var high: Double
    var direction: Int = 0
    var turnedAt: Int = .min / 2

    /// `counts` says whether a change between a valley and a peak is one of a flash.
    mutating func add(_ value: Double, frame: Int, counts: (_ low: Double, _ high: Double) -> Bool) {
      low = min(low, value)
      high = max(high, value)
      let turn = direction <= 0 && counts(low, value) ? 1 : direction >= 0 && counts(value, high) ? -1 : 0
      if turn != 0 {
        direction = turn
        turnedAt = frame
        low = value
        high = value
      }
    }
  }

  private struct Channel {
    var cells: [Cell] = []
    var directions: [Int] = Array(repeating: 0, count: FlashMeter.fields.count)
    var swings: [[Int]] = Array(repeating: [], count: FlashMeter.fields.count)
  }

  /// The frame is cut into this many blocks each way, and a field is three by three of them.
  private static let blocks: Int = 9
  private static let fields: [(x: Int, y: Int)] = (0..<49).map { ($0 % 7, $0 / 7) }

  let framing: RegionRenderer.Framing
  /// The first second with more than three flashes.
  private(set) var burst: Burst?
  private let frameRate: Double
  private var general: Channel = Channel()
  private var red: Channel = Channel()
  private var previous: (frame: Int, thumbnail: Frame)?

  init(canvas: Size, frameRate: Double) {
    let scale = min(27 / min(canvas.width, canvas.height), 256 / max(canvas.width, canvas.height))
    framing = RegionRenderer.Framing(Rect(origin: .zero, size: canvas), scale: scale)
    self.frameRate = frameRate
  }

  mutating func add(_ thumbnail: Frame, frame: Int) {
    defer { previous = (frame, thumbnail) }
    if previous?.frame != frame - 1 {
      general = Channel()
      red = Channel()
    }
    guard general.cells.isEmpty || previous?.thumbnail != thumbnail else { return }
    let pixels = 0..<thumbnail.width * thumbnail.height
    general = following(general, pixels.map { Luminance.of($0, in: thumbnail) }, frame: frame, isRed: false)
    red = following(red, pixels.map { Self.redness(of: $0, in: thumbnail) }, frame: frame, isRed: true)
  }

  /// WCAG's (R - G - B) × 320, for a colour that is at least four fifths red.
  static func redness(of pixel: Int, in frame: Frame) -> Double {
    let red = Luminance.ofChannel[Int(frame.pixels[4 * pixel])]
    let rest =
      Luminance.ofChannel[Int(frame.pixels[4 * pixel + 1])] + Luminance.ofChannel[Int(frame.pixels[4 * pixel + 2])]
    return red >= 4 * rest ? (red - rest) * 320 : 0
  }

  private mutating func following(_ old: Channel, _ values: [Double], frame: Int, isRed: Bool) -> Channel {
    var channel = old
    if channel.cells.isEmpty { channel.cells = values.map { Cell(low: $0, high: $0) } }
    let width = framing.width
    let height = framing.height
    let blocks = Self.blocks
    // Half of the slowest flash that matters.
    let recently = frame - Int(saturating: frameRate / 6)
    var sums = [(net: Int, all: Int)](repeating: (0, 0), count: blocks * blocks)
    for pixel in values.indices {
      channel.cells[pixel].add(values[pixel], frame: frame) { isRed ? $1 - $0 > 20 : $1 - $0 >= 0.1 && $0 < 0.8 }
      let block = pixel / width * blocks / height * blocks + pixel % width * blocks / width
      sums[block].all += 1
      if channel.cells[pixel].turnedAt >= recently { sums[block].net += channel.cells[pixel].direction }
    }
    for (index, field) in Self.fields.enumerated() {
      var net = 0
      var all = 0
      for part in 0..<9 {
        let sum = sums[(field.y + part / 3) * blocks + field.x + part % 3]
        net = net + sum.net
        all = all + sum.all
      }
      guard 4 * abs(net) > all, net.signum() != channel.directions[index] else { continue }
      channel.directions[index] = net.signum()
      channel.swings[index] = channel.swings[index].filter { Double(frame - $0) < frameRate - 0.5 } + [frame]
      note(channel.swings[index], in: field, isRed: isRed)
    }
    return channel
  }

  /// A flash is two swings. The first burst grows for as long as its second lasts.
  private mutating func note(_ swings: [Int], in field: (x: Int, y: Int), isRed: Bool) {
    guard swings.count > 6, burst.map({ $0.swings[0] == swings[0] && $0.swings.count < swings.count }) ?? true else {
      return
    }
    let size = framing.area.size
    let blocks = Double(Self.blocks)
    let rect = Rect(
      x: size.width * Double(field.x) / blocks, y: size.height * Double(field.y) / blocks, width: size.width / 3,
      height: size.height / 3)
    burst = Burst(isRed: isRed, swings: swings, field: rect)
  }
}
