import Testing

/// A clip of 16 × 16 pixels whose frame n has the luma 16 + 4n, so that up to 54 frames can be told apart.
func counter(rate: String = "30", frames: Int = 48, more: String = "") -> String {
  "-f lavfi -i \"color=s=16x16:r=\(rate),trim=end_frame=\(frames),geq=lum=16+4*N:cb=128:cr=128\(more)\""
}

func frameNumber(ofGrey grey: UInt8) -> Int { Int((Double(grey) * 219 / 255 / 4).rounded()) }

/// Sound by a formula of `t`, or of the sample's number `n`; `|` parts the channels.
func sound(_ formula: String, seconds: Double = 1, rate: Int = 48_000) -> String {
  "-f lavfi -i \"aevalsrc='\(formula)':s=\(rate):d=\(seconds)\""
}

extension Workspace {
  /// Each is the arguments of one run of ffmpeg.
  init(making media: String...) throws {
    try self.init(scene: "")
    try succeed(media.map { "ffmpeg -v error \($0)" }.joined(separator: " && "))
  }

  func write(_ body: String, canvas: String = "", _ rest: String = "") throws {
    try files.write("scene.yaml", "canvas: {width: 16, height: 16, \(canvas)}\nbody: \(body)\n\(rest)")
  }

  /// The pixel at that place in each frame of the scene.
  func colors(x: Int = 8, y: Int = 8, options: String = "") throws -> [[UInt8]] {
    let bytes = try succeed("flipbook render scene.yaml -o - \(options)").bytes
    return stride(from: (y * 16 + x) * 4, to: bytes.count, by: 16 * 16 * 4).map { Array(bytes[$0..<$0 + 4]) }
  }

  /// Which frame of a `counter` each frame of the scene shows.
  func shownFrames(x: Int = 8, options: String = "") throws -> [Int] {
    try colors(x: x, options: options).map { frameNumber(ofGrey: $0[1]) }
  }

  /// One channel of the scene's sound, as ffmpeg decodes it from that output.
  func heard(in output: String = "out.mov", channel: Int = 0, options: String = "") throws -> [Double] {
    let bytes = try succeed(
      "flipbook render scene.yaml -o \(output) \(options) && ffmpeg -v error -i \(output) -map 0:a -f f32le -"
    ).bytes
    return bytes.withUnsafeBytes { raw in
      stride(from: channel * 4, to: raw.count, by: 8).map {
        Double(raw.loadUnaligned(fromByteOffset: $0, as: Float.self))
      }
    }
  }
}
