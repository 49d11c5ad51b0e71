import FlipbookCPU
import FlipbookCore
import FlipbookPlatform

/// An SVG or a Lottie file, through to small frames.
struct DrawingTarget: FuzzTarget {
  private let scene: SceneTarget
  private let folder: String
  private let isLottie: Bool

  init(isLottie: Bool, in folder: String) throws {
    (scene, self.folder, self.isLottie) = (try SceneTarget(in: folder), folder, isLottie)
  }

  var words: [String] { "0 -1 1e9 -1e9 1e-9 0.5 null [] {} 100% #a url(#a) none inherit".bySpaces }

  func seeds() throws -> [String] {
    try projectFiles(in: "Tests/FuzzTests/Seeds", ending: isLottie ? ".json" : ".svg").map(\.text)
  }

  /// Text that is changed at random is seldom well formed, so this changes only numbers.
  func invention(using random: inout SeededGenerator) -> String? {
    let odd = "0 1 2 3 4 5 -1 -50 0.5 1e-9 360 9999 1e9 -1e9".bySpaces
    return try? seeds().randomElement(using: &random)?.replacing(/\b[0-9]+(\.[0-9]+)?\b/.wordBoundaryKind(.simple)) {
      random.next() % 24 == 0 ? odd.randomElement(using: &random) ?? "" : String($0.output.0)
    }
  }

  func run(_ bytes: [UInt8]) throws {
    try writeFile(bytes, to: folder + "/input")
    let view = isLottie ? "lottie: {progress: time," : "image: {drawIn: 0.5 + time,"
    let source = "canvas: {width: 32, height: 32, fps: 4, duration: 1}\nbody: {\(view) file: input, resizable: true}}"
    let compiled = try scene.load(Array(source.utf8), options: scene.options)
    for frame in [1, 3] {
      try scene.draw(compiled, frame: frame, with: Composer(cacheBudget: 0), isThorough: frame == 1)
    }
  }
}
