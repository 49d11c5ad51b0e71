import Foundation
import Testing

@Suite struct ClipColorTests {
  private func shown(luma: Int, blue: Int = 512, red: Int = 512, tags: String, format: String = "yuv420p10le") throws
    -> [Double]
  {
    let source = "color=s=16x16:d=0.1,format=\(format),geq=lum=\(luma):cb=\(blue):cr=\(red)"
    let space = try Workspace(
      making: "-f lavfi -i \(source),setparams=range=tv:\(tags) -c:v ffv1 \(Self.options(tags)) a.mkv")
    try space.write("{video: a.mkv}")
    return try space.colors(options: "--time 0")[0].prefix(3).map(Double.init)
  }

  private static func options(_ tags: String) -> String {
    tags.split(separator: ":").map { "-" + $0.replacing("=", with: " ") }.joined(separator: " ")
  }

  private func sRGB(_ light: Double) -> Double { 255 * (1.055 * pow(light, 1 / 2.4) - 0.055) }

  /// BT.2408 gives the signals of a grey card, at 26 nits, and of reference white, at 203.
  @Test(arguments: [("arib-std-b67", 0.38, 0.75, 1.0), ("smpte2084", 0.38, 0.5807, 0.7518)])
  func hdrKeepsItsMidtonesAndNearlyAllOfWhite(transfer: String, grey: Double, white: Double, peak: Double) throws {
    let tags = "colorspace=bt2020nc:color_primaries=bt2020:color_trc=\(transfer)"
    let levels = try [0, grey, white, (white + peak) / 2, peak].map {
      try shown(luma: Int(64.5 + 876 * $0), tags: tags)
    }
    #expect(levels.allSatisfy { $0[0] == $0[1] && $0[1] == $0[2] })
    #expect(levels[0][0] == 0 && abs(levels[1][0] - sRGB(26 / 203)) < 2)
    #expect((240...242).contains(levels[2][0]) && (248...254).contains(levels[3][0]) && levels[4][0] == 255)
  }

  @Test(arguments: ["yuv420p10le", "yuv444p10le"]) func displayP3IsConverted(format: String) throws {
    let (red, green, blue) = (200.0 / 255, 80.0 / 255, 60.0 / 255)
    let luma = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    let color = try shown(
      luma: Int(64.5 + 876 * luma), blue: Int(512.5 + 896 * (blue - luma) / 1.8556),
      red: Int(512.5 + 896 * (red - luma) / 1.5748),
      tags: "colorspace=bt709:color_primaries=smpte432:color_trc=iec61966-2-1", format: format)
    // As Little CMS converts it.
    #expect(zip(color, [216.0, 69, 50]).allSatisfy { abs($0 - $1) <= 1 }, "\(color)")
  }
}
