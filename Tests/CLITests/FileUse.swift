import Testing

/// One of the ways in which a scene has a file read. `NAME` stands for the file's name, on line 2 of its file.
struct FileUse: Sendable, CustomStringConvertible {
  static let all: [FileUse] = [
    FileUse("still.png", "body: {image: 'NAME'}"),
    FileUse("late.png", #"body: {image: "${'NAME' if frame == 0 else 'other.png'}"}"#),
    FileUse("clip.y4m", "body: {video: 'NAME'}"),
    FileUse("track.wav", "audio: 'NAME'"),
    FileUse("words.srt", "body: {captions: 'NAME'}"),
    FileUse("font.ttf", "fonts: ['NAME']"),
    FileUse("part.yaml", "import: 'NAME'"),
    FileUse("data.csv", "params: {rows: {file: 'NAME'}}"),
    FileUse("plain.metal", "body: {color: red, modifiers: [{colorEffect: {shader: 'NAME'}}]}"),
    FileUse(
      "texture.png", "body: {color: red, modifiers: [{colorEffect: {shader: own.metal, args: {t: {image: 'NAME'}}}}]}",
      shader: "[[stitchable]] half4 f(float2 p, half4 c, texture2d<half> t) { return t.sample(sampler(), p); }"),
    FileUse(
      "header.h", "body: {color: red, modifiers: [{colorEffect: own.metal}]}",
      shader: "#include \"NAME\"\n[[stitchable]] half4 f(float2 p, half4 c) { return c * GAIN; }"),
  ]

  let file: String
  private let line: String
  private let shader: String

  private init(_ file: String, _ line: String, shader: String = "") {
    (self.file, self.line, self.shader) = (file, line, shader)
  }

  var description: String { file }
  /// How a diagnostic about the name starts.
  var place: String { shader.contains("NAME") ? "own.metal:2:" : "scene.yaml:2:" }

  func write(naming name: String, in space: Workspace, folder: String = "") throws {
    let rest = line.hasPrefix("body") ? "" : "\nbody: {color: red}"
    try space.files.write(
      folder + "scene.yaml",
      "canvas: {width: 16, height: 16, duration: 1f}\n" + line.replacing("NAME", with: name) + rest)
    try space.files.write(folder + "own.metal", "using namespace metal;\n" + shader.replacing("NAME", with: name))
  }

  /// Makes a sound file of its kind in that folder.
  func make(in folder: String, of space: Workspace) throws {
    let path = folder + file
    switch file.split(separator: ".").last {
    case "png", "y4m": try space.succeed("ffmpeg -v error \(counter(frames: 1)) \(path)")
    case "wav": try space.succeed("ffmpeg -v error \(sound("0.1", seconds: 0.1)) \(path)")
    case "ttf": try space.succeed("cp /usr/share/fonts/truetype/quicksand/Quicksand-Bold.ttf \(path)")
    case "srt": try space.files.write(path, "1\n00:00:00,000 --> 00:00:01,000\na\n")
    case "yaml": try space.files.write(path, "components: {part: {body: {color: teal}}}")
    case "csv": try space.files.write(path, "name\na\n")
    case "h": try space.files.write(path, "#define GAIN 0.5h")
    default: try space.files.write(path, "[[stitchable]] half4 f(float2 p, half4 c) { return c; }")
    }
  }
}
