import FlipbookAssets
import FlipbookCore
import FlipbookDriver
import FlipbookMotion

/// A rule about the clips and tracks of a scene.
protocol MediaRule: Rule {
  func check(_ audioSegments: [AudioSegment], in compiled: CompiledScene) throws -> [Diagnostic]
}

private struct AiringsAnalysis: Analysis {
  let audioSegments: [AudioSegment]

  init(of subject: LintContext) throws {
    audioSegments = try subject.compiled.map { try $0.evaluator.audioSegments(inFrames: 0..<$0.frameCount) } ?? []
  }
}

extension MediaRule {
  func check(_ subject: LintContext) throws -> [Diagnostic] {
    guard let compiled = subject.compiled else { return [] }
    return try check(subject.analysis(AiringsAnalysis.self).audioSegments, in: compiled).oncePerPlace
  }
}

extension MediaCue {
  var noun: String { isClip ? "clip" : "track" }
}

extension RuleExample {
  /// A scene that may name `clip.y4m`, 2 s of grey, and `tone.wav`, 2 s of a square wave at half of full scale.
  init(playing scene: String) {
    func word(_ value: Int) -> [UInt8] { (0..<4).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) } }
    let frame = Array("FRAME\n".utf8) + [UInt8](repeating: 128, count: 96)
    let clip = Array("YUV4MPEG2 W8 H8 F1:1 C420jpeg\n".utf8) + frame + frame
    let samples: [UInt8] = (0..<16_000).map { $0 % 40 < 20 ? 64 : 192 }
    // PCM in one channel, 8,000 samples and bytes a second, one byte of eight bits for each.
    let format = [16, 0x1_0001, 8000, 8000, 0x8_0001].flatMap(word)
    let parts = [
      Array("RIFF".utf8), word(36 + samples.count), Array("WAVEfmt ".utf8), format, Array("data".utf8),
      word(samples.count), samples,
    ]
    self.init(scene, files: ["clip.y4m": .bytes(clip), "tone.wav": .bytes(parts.flatMap { $0 })])
  }
}
