internal import FlipbookCore
internal import FlipbookPlatform
internal import FlipbookScene

extension Movie {
  /// What to change in a scene as it is loaded.
  public struct Options: Hashable, Sendable {
    /// Values for the scene's `params`, written as for `--set`. Each is read as its param's type, never as an
    /// expression, so a stranger's text is safe here.
    public var params: [String: String]
    /// Pixels per point, in place of the canvas's.
    public var scale: Double?
    /// Frames a second from 0.001 to 1000, in place of the canvas's. 29.97 means 30000/1001.
    public var frameRate: Double?
    /// Plays each transition's calm form, a fade by default.
    public var reduceMotion: Bool
    /// A folder outside which the scene may read no file, whether by `..`, an absolute path or a symbolic link.
    /// `nil` is the top of the git work tree that holds the scene, or else the scene's folder. `"/"` allows all.
    public var root: String?
    /// One of the scene's `canvases`. `nil` is the first, or for `lint` all of them.
    public var canvas: String?

    /// The defaults leave the scene as it is written.
    public init(
      params: [String: String] = [:], scale: Double? = nil, frameRate: Double? = nil, reduceMotion: Bool = false,
      root: String? = nil, canvas: String? = nil
    ) {
      self.params = params
      self.scale = scale
      self.frameRate = frameRate
      self.reduceMotion = reduceMotion
      self.root = root
      self.canvas = canvas
    }

    func checked() throws(UsageError) -> SceneOptions {
      if let scale, !(scale > 0 && scale <= 16384) {
        throw UsageError("`scale` is \(scale.plainText)", hint: "give a number above 0 and at most 16384")
      }
      if let frameRate, !(0.001...1000).contains(frameRate) {
        throw UsageError("`frameRate` is \(frameRate.plainText)", hint: "give a number from 0.001 to 1000")
      }
      var options = SceneOptions()
      options.overrides = params
      options.canvas = canvas
      options.scale = scale
      options.reduceMotion = reduceMotion
      options.frameRate = frameRate.map(Fraction.init(frameRate:))
      guard let root else { return options }
      guard let folder = Root(try root.checked(as: "`root`")) else {
        throw UsageError("`root` is `\(root)`", hint: "name a folder that exists")
      }
      options.root = folder
      return options
    }
  }
}
