import FlipbookCPU
import FlipbookCore
import FlipbookDriver
import FlipbookElements
import FlipbookExpression
import FlipbookLint
import FlipbookOutput
import FlipbookPlatform
import FlipbookRenderTree
import FlipbookScene
import FlipbookSyntax

/// A scene file, through to small frames at its start, in mid-animation and at its end, and now and then the linter.
struct SceneTarget: FuzzTarget {
  private let path: String
  /// They confine the scene to its folder.
  private(set) var options: SceneOptions = SceneOptions()

  /// Fills the folder with the files that the seeds name.
  init(in folder: String) throws {
    guard let root = Root(folder) else { throw BrokenPromise(description: "there is no folder `\(folder)`") }
    path = folder + "/scene.yaml"
    options.root = root
    var files = try ["Scenes", "Tests/DocsTests/Fixtures"].flatMap { source in
      try [".metal", ".glsl", ".csv", ".srt", ".cube", ".svg", ".json"].flatMap {
        try projectFiles(in: source, ending: $0)
      }
    }.map { (name: $0.name, bytes: Array($0.text.utf8)) }
    var photo = Frame(width: 12, height: 8)
    photo.pixels = photo.pixels.indices.map { UInt8(truncatingIfNeeded: $0 * 37) }
    files.append(("photo.png", encodePNG(photo)))
    for (name, bytes) in files where fileKind(at: folder + "/" + name) == nil {
      try writeFile(bytes, to: folder + "/" + name)
    }
  }

  var words: [String] {
    let declarations = Registry.standard.entries.map(\.declaration)
    return declarations.map(\.name) + declarations.flatMap(\.parameters).map(\.name).withoutRepeats
      + """
      0/0 infinity -infinity 1/(time-0.5) sqrt(0.4-time) exp(time*1400) 1e15*time -1e15*time 1e-9*time tan(time*pi) \
      time frame duration size.width geometry.minY progress index x on animated(x) true false null '' [] {} [[]] ~ \
      &a *a <<: !!str | > ? ${x} 1e9s 1e-9s 1f 50% center é 👩‍👧 עברית 日本 \\0 \\u2028 \\n
      """.bySpaces + ["if: on, ", "id: x, ", "show: {at: 0.3, until: 0.6}, ", "let: {x: time}, ", "\n", "\t", "  "]
  }

  func seeds() throws -> [String] {
    try projectFiles(in: "Scenes", ending: ".yaml").map(\.text) + codeBlocks("yaml").filter { $0.contains("canvas:") }
      + OpenScene.all.flatMap { [$0.source(with: "1"), $0.source(steppingThrough: ["2", "0.5"])] }
  }

  func invention(using random: inout SeededGenerator) -> String? { OpenScene.random(using: &random) }

  func run(_ bytes: [UInt8]) throws {
    // What the command line would decide follows from the bytes.
    var (options, random) = (options, SeededGenerator(seed: Digest().adding(bytes: bytes).low))
    options.reduceMotion = random.next() % 16 == 0
    let compiled = try load(bytes, options: options)
    let frames = [
      0, compiled.frameRate.frame(at: Fraction(1, over: 2)), compiled.frameCount * 3 / 5, compiled.frameCount - 1,
    ]
    let composer = Composer(cacheBudget: 1 << 20)
    for index in frames.filter({ $0 < compiled.frameCount }).withoutRepeats {
      try draw(compiled, frame: index, with: composer, isThorough: index == frames[1])
    }
    guard random.next() % 16 == 0, compiled.frameCount <= 60, compiled.pixelWidth * compiled.pixelHeight <= 20_000
    else {
      return
    }
    let findings = try Linter(options: options).findings(in: .decode(bytes, path: path))
    if let error = findings.first(where: { $0.severity == .error }) { throw error }
  }

  func load(_ bytes: [UInt8], options: SceneOptions) throws -> CompiledScene {
    let (compiled, diagnostics) = try CompiledScene.load(.decode(bytes, path: path), options: options)
    if let compiled { return compiled }
    throw diagnostics.first { $0.severity == .error } ?? BrokenPromise(description: "no movie, and no error")
  }

  /// A large canvas is scaled down. With motion blur, the frame's last moment is drawn.
  /// A thorough draw marks the views, which gives its errors a line, and is encoded for a GPU too.
  func draw(_ compiled: CompiledScene, frame index: Int, with composer: Composer, isThorough: Bool) throws {
    let time = compiled.frameRate.time(ofFrame: index)
    let whole = try compiled.picture(at: compiled.sampleTimes(ofFrameAt: time).last ?? time, marksViews: isThorough)
    let scale = min(1, 48 / Double(max(whole.width, whole.height)))
    var frame = Frame(width: Int(Double(whole.width) * scale) + 1, height: Int(Double(whole.height) * scale) + 1)
    let picture = Picture(
      width: frame.width, height: frame.height, background: whole.background,
      root: .transform(.scale(x: scale, y: scale), whole.root))
    try composer.render(picture, into: &frame)
    if isThorough { try encodeForGPU(picture) }
  }
}
