import FlipbookCore
import FlipbookDriver
import FlipbookPlatform
import FlipbookResolve
import Testing

/// Views that mark the corners of what a tag names, for `Stage.anchor`.
func probes(_ tags: String...) -> String {
  tags.flatMap { tag in
    ["topLeading", "bottomTrailing"].map {
      "{color: clear, modifiers: [{frame: {width: 0, height: 0}}, {tag: \(tag)_\($0)}, {position: \"rect('\(tag)').\($0)\"}]}"
    }
  }.joined(separator: ", ")
}

extension Stage {
  /// What `rect` gives for a tag that has `probes`; `nil` while it is absent.
  func anchor(_ tag: String, at time: Double = 0) throws -> Rect? {
    let tags = try inspect(at: time).tags
    let corners = ["topLeading", "bottomTrailing"].compactMap { tags["\(tag)_\($0)"]?.frame.origin }
    return corners.isEmpty ? nil : Rect(enclosing: corners)
  }
}

/// The first error of loading a scene and drawing its first frame.
func firstError(in source: String, path: String = "scene.yaml") throws -> Diagnostic {
  let error: Diagnostic? = try onDeepStack {
    do {
      let loaded = try CompiledScene.load(SourceFile(path: path, text: source))
      _ = try loaded.compiled?.agreedFrame(at: Fraction(approximating: 0))
      return loaded.diagnostics.first { $0.severity == .error }
    } catch let error as Diagnostic { return error } catch let error as TimedError { return error.diagnostic }
  }
  return try #require(error, "no error in\n\(source)")
}

extension Frame {
  /// Around the pixels that pass the test; empty if none does.
  func bounds(where isMeant: ([Double]) -> Bool = { $0.min() ?? 255 < 160 }) -> Rect {
    var all = Rect.zero
    for y in 0..<height {
      for x in 0..<width where pixels[(y * width + x) * 4 + 1] < 250 || pixels[(y * width + x) * 4] < 250 {
        if isMeant(self[x, y]) { all = all.union(Rect(x: Double(x), y: Double(y), width: 1, height: 1)) }
      }
    }
    return all
  }

  var redBounds: Rect { bounds { $0[0] > $0[1] + 100 && $0[0] > $0[2] + 100 } }
}
