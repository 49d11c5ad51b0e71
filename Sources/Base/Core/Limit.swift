/// All that bounds a scene's size, depth and work. `Docs/limits.md` states each. One may be raised, but never lowered.
package enum Limit: CaseIterable, Sendable, CustomStringConvertible {
  case sourceBytes, nodes, nesting, importDepth, errors, dataBytes, workbookBytes, rows, dataValues
  case expressionDepth, nameDepth, definitionDepth, checkingDepth, expandedParts
  case steps, listItems, textBytes, valueParts, valueDepth
  case views, modifiers, viewDepth, modifierDepth, measurements
  case frames, soundHours, frameRate, blurSamples, events, changesInFlight, cuesAtOnce
  case canvasSide, imageSide, imagePixels, pathSegments, dashes, particles, layerBytes, shaderLayerPixels
  case shaderTokens, shaderDepth, shaderNesting, shaderOperations, shaderTypeSize, shaderWrittenNumbers, loopIterations
  case passes, vertices, textureSide
  case readingSeconds, formulaBytes, diagramParts, vectorLayers

  private var definition: (most: Int, unit: String) {
    switch self {
    case .sourceBytes: (32 << 20, "MB")
    case .nodes: (1_000_000, "keys and values")
    case .nesting: (256, "levels of nesting")
    case .importDepth: (256, "levels of imports")
    case .errors: (1000, "errors")
    case .dataBytes: (128 << 20, "MB")
    case .workbookBytes: (512 << 20, "MB")
    case .dataValues: (10_000_000, "values")
    case .rows: (1_000_000, "rows")
    case .expressionDepth: (256, "levels of operators and brackets")
    case .nameDepth: (4096, "levels of names and operators")
    case .definitionDepth: (256, "levels of definitions")
    case .checkingDepth: (2048, "levels of views, values and names")
    case .expandedParts: (400_000, "expanded parts")
    case .steps: (50_000_000, "steps")
    case .listItems: (1_000_000, "items")
    case .textBytes: (1 << 20, "MB")
    case .valueParts: (5_000_000, "parts")
    case .valueDepth: (256, "levels of lists and records")
    case .views: (200_000, "views")
    case .modifiers: (500_000, "modifiers")
    case .viewDepth: (512, "nested views")
    case .modifierDepth: (8192, "nested modifiers")
    case .measurements: (500_000, "extra measurements")
    case .frames: (10_000_000, "frames")
    case .soundHours: (24, "hours")
    case .frameRate: (1000, "frames a second")
    case .blurSamples: (256, "samples")
    case .events: (1_000_000, "timed views and timeline entries")
    case .changesInFlight: (1024, "changes in flight")
    case .cuesAtOnce: (16, "cues")
    case .particles: (1_000_000, "particles at once")
    case .canvasSide: (16_384, "pixels a side")
    case .imageSide: (32_768, "pixels a side")
    case .imagePixels: (1 << 28, "pixels")
    case .pathSegments: (1_000_000, "segments")
    case .dashes: (1_000_000, "dashes")
    case .layerBytes: (2048 << 20, "MB")
    case .shaderLayerPixels: (1 << 24, "pixels")
    case .shaderTokens: (1_000_000, "tokens")
    case .shaderDepth: (256, "levels")
    case .shaderNesting: (1024, "levels")
    case .shaderOperations: (1_000_000, "operations")
    case .shaderTypeSize: (65_536, "numbers")
    case .shaderWrittenNumbers: (16_384, "numbers")
    case .loopIterations: (65_536, "loop turns")
    case .passes: (64, "passes")
    case .vertices: (2_000_000, "vertices")
    case .textureSide: (8192, "pixels a side")
    case .readingSeconds: (10, "seconds")
    case .formulaBytes: (50_000, "bytes")
    case .diagramParts: (2000, "nodes and edges")
    case .vectorLayers: (2_000_000, "layers")
    }
  }

  /// Sizes are in bytes.
  package var most: Int { definition.most }

  /// Such as "200,000 views".
  package var description: String {
    let digits = Array(String(definition.unit == "MB" ? most >> 20 : most))
    let groups = stride(from: digits.count, to: 0, by: -3).reversed().map { String(digits[max(0, $0 - 3)..<$0]) }
    return groups.joined(separator: ",") + " " + definition.unit
  }

  package func passed(by subject: String, rule: String = "limit", hint: String, at span: SourceSpan? = nil)
    -> Diagnostic
  {
    Diagnostic(rule: rule, "\(subject) passes the limit of \(self)", hint: hint, at: span)
  }
}
