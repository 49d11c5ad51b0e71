import FlipbookAnimation
import FlipbookAssets
import FlipbookCore
import FlipbookExpression
import FlipbookPlatform
import FlipbookShaderFrontEnd
import FlipbookVector

/// A scene file, checked. It is the same for every frame.
package struct Scene: Sendable {
  package let canvas: Canvas
  /// Those of its `canvases`, of which the first is the default.
  package let canvasNames: [String]
  /// Its own, and those of its imports that are read or set.
  package let params: [SceneParam]
  package let body: ViewTemplate
  package let audio: [AudioTrack]
  /// Whether there is a clip, or a slide with sound.
  package let hasPlayingViews: Bool
  /// Whether any sound is turned down under another.
  package let ducks: Bool
  package let schedule: Schedule
  /// What a view plays when it names no transition.
  package let defaultTransition: Transition
  /// The animations that views and transitions bring themselves; `nil` if some are known only while the scene runs.
  package let viewAnimations: [Animation]?
  /// What restarts keyframes when it changes, however long ago that was.
  package let triggers: [Term]
  /// Whether it has a `MatchingElement`.
  package let matchesViews: Bool
  /// Set if any view asks where another is.
  package let tags: DeclaredTags?
  package let assets: Assets
  /// Its expressions read these, and only this keeps them.
  let sounds: NamedSounds
  package let inputPaths: [String]
  /// Whether it names files by expressions, so that only laying out its frames finds all that it reads.
  package let hasComputedPaths: Bool
  package let exemptions: [Exemption]
  package let declaredNames: DeclaredNames

  package var playsMedia: Bool { hasPlayingViews || !audio.isEmpty || !schedule.soundEffects.isEmpty }

  /// There is a scene unless the diagnostics hold an error.
  package static func check(_ file: SourceFile, registry: Registry, options: SceneOptions = SceneOptions())
    -> (scene: Scene?, diagnostics: [Diagnostic])
  {
    let checker = Checker(for: file, registry: registry, options: options)
    let scene = checker.attempt { try checker.scene(in: file) }
    return (checker.diagnostics.contains { $0.severity == .error } ? nil : scene, checker.diagnostics)
  }
}

/// What the caller may change about a scene.
package struct SceneOptions: Sendable {
  /// Values for params, which are parsed as literals and never evaluated.
  package var overrides: [String: String] = [:]
  /// A row of a batch. `overrides` win over its cells.
  package var row: DataRow?
  /// Those of the row before. The files that both rows use are taken to be unchanged, and are not read again.
  package var earlierAssets: Assets?
  /// One of the scene's `canvases`; `nil` for the first.
  package var canvas: String?
  package var scale: Double?
  package var frameRate: Fraction?
  package var reduceMotion: Bool = false
  package var root: Root = .project

  /// The rule of a diagnostic that is about these options, not about the scene.
  package static let errorRule: String = "bad-option"

  package init() {}
}

package struct Canvas: Sendable {
  /// Which of the scene's `canvases` it is, if there are any.
  package let name: String?
  package let size: Size
  /// Pixels per point.
  package let scale: Double
  package let frameRate: Fraction
  /// `nil` when it follows from what happens in the scene.
  package let duration: Fraction?
  package let background: Color
  package let colorScheme: ColorScheme
  package let motionBlur: MotionBlur?
  /// Of the whole mix, in LUFS.
  package let loudness: Double?
  package let span: SourceSpan

  package var pixelWidth: Int { Int(saturating: (size.width * scale).rounded()) }
  package var pixelHeight: Int { Int(saturating: (size.height * scale).rounded()) }
}

/// Where a scene's fonts, symbols, images, clips, sounds and shaders come from.
package struct Assets: Sendable {
  package let fonts: FontLibrary
  package let symbols: SymbolLibrary
  package let images: ImageLibrary
  package let drawings: DrawingLibrary
  package let media: MediaLibrary
  package let texts: TextLibrary
  /// For the files that a document names.
  package let root: Root
  /// Each set of shader files is compiled once, however many views use it.
  let shaders: Memo<ShaderLibrary>
  let subtitles: Memo<Subtitles>
  let dataFiles: Memo<DataFile>

  /// The files that have been asked for so far, some of which only an expression names.
  package var loadedPaths: [String] {
    fonts.loadedPaths + symbols.loadedPaths + images.loadedPaths + media.loadedPaths + texts.loadedPaths
      + drawings.loadedPaths
  }

  /// The content of a JSON file that an element reads itself.
  package func json(at path: String) throws(Diagnostic) -> Value {
    try dataFiles.value(for: path + DataOptions().identity) { () throws(Diagnostic) in
      try DataFile(at: path, options: DataOptions())
    }.value
  }

  init(fonts: FontLibrary, media: MediaLibrary, root: Root, dataFiles: Memo<DataFile>, after earlier: Assets?) {
    self.fonts = fonts
    self.root = root
    self.dataFiles = dataFiles
    symbols = earlier?.symbols ?? SymbolLibrary()
    images = ImageLibrary(after: earlier?.images)
    drawings = DrawingLibrary(fonts: fonts, images: images, root: root, after: earlier?.drawings)
    self.media = media
    texts = TextLibrary(after: earlier?.texts)
    shaders = Memo(after: earlier?.shaders)
    subtitles = Memo(after: earlier?.subtitles)
  }
}
