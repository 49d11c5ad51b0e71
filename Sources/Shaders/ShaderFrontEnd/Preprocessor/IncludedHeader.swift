import FlipbookCore

/// What an `#include` names.
struct IncludedHeader {
  private static let builtInPrefixes: [String] = [
    "metal_", "simd/", "SwiftUI/", "Metal/", "TargetConditionals.h", "stdint.h", "stdbool.h", "stddef.h",
  ]

  let path: String
  let span: SourceSpan
  private let isAngled: Bool

  init(_ line: ArraySlice<ShaderToken>, after directive: ShaderToken) throws {
    let text = line.map(\.text).joined()
    isAngled = text.hasPrefix("<")
    guard let first = line.first, text.count > 2, isAngled || text.hasPrefix("\""),
      let close = text.dropFirst().firstIndex(of: isAngled ? ">" : "\"")
    else {
      throw Diagnostic.syntax(
        "`\(directive.text)` needs a file name", hint: "write it as `#include \"Noise.h\"`", at: directive.span)
    }
    path = String(text[..<close].dropFirst())
    span = first.span
  }

  var isBuiltIn: Bool { isAngled ? Self.builtInPrefixes.contains { path.hasPrefix($0) } : path == "metal_stdlib" }

  var absence: Diagnostic {
    if isAngled {
      return .unsupported(
        "the header <\(path)>", hint: "<metal_stdlib>, <simd/simd.h> and <SwiftUI/SwiftUI_Metal.h> are built in",
        at: span)
    }
    return Diagnostic(
      rule: "shader-include", "cannot find `\(path)`",
      hint: "put it beside this file, or in a folder that the scene lists for shaders", at: span)
  }
}

extension Dialect {
  var predefinitions: SourceFile { self == .metal ? Self.metalPredefinitions : Self.glslPredefinitions }

  private static let metalPredefinitions: SourceFile = metal.definitions
  private static let glslPredefinitions: SourceFile = glsl.definitions

  private var definitions: SourceFile {
    let macros =
      switch self {
      case .glsl: ["GL_ES 1", "__VERSION__ 100", "GL_FRAGMENT_PRECISION_HIGH 1"]
      case .metal:
        [
          "__METAL_VERSION__ 310", "__METAL__ 1", "__METAL_IOS__ 1", "__APPLE__ 1", "__cplusplus 201402L",
          "TARGET_OS_IPHONE 1", "TARGET_OS_IOS 1", "TARGET_OS_OSX 0", "TARGET_OS_SIMULATOR 0",
          "TARGET_OS_MACCATALYST 0", "METAL_FUNC inline", "NULL nullptr", "_Pragma(text)",
          "assert(...)", "and &&", "or ||", "not !", "xor ^",
          "NS_ENUM(type, name) enum name : type name; enum name : type",
        ] + LibraryConstants.macros
      }
    return SourceFile(path: "<built in>", text: macros.map { "#define \($0)\n" }.joined())
  }
}
