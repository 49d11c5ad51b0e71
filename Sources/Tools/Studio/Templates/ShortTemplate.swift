extension Template {
  static func shortScene(words: String) -> String {
    #"""
    canvas: {width: 540, height: 960, scale: 2, duration: 6s, colorScheme: dark, loudness: -14}
    # When you have your own files, take the # off each line that names one.
    # audio: [{file: voice.wav, name: voice}, {file: music.mp3, loop: true, fadeOut: 1s, duck: {under: voice, by: 12}}]
    params:
      title: Three words at a time
    body:                           # layers, the last in front
      - linearGradient: {colors: ["#1b1464", "#8a2a6b", "#c4452d"], start: top, end: bottom}
      # - {video: {file: clip.mp4, resizable: true, loop: true, volume: 0}, modifiers: [scaledToFill]}
      - vstack:
          - text: ${title}
            modifiers: [{font: {size: 56, weight: black}}, {multilineTextAlignment: center}, {textRenderer: {by: word}}]
          - spacer
          # With a voice, write `waveform: {sound: voice}` here.
          - waveform: {levels: "[noise(time * 4 + band * 7) * sin(pi * band / 25) for band in range(1, 25)]"}
            modifiers: [{frame: {width: 240, height: 70}}]
        modifiers: [{padding: {horizontal: 70, top: 170, bottom: 220}}]     # clear of the apps' buttons
      - captions: {file: \#(words), preset: pop, maxWords: 3}      # or pill, karaoke, rise
        modifiers: [{padding: {horizontal: 70, top: 120}}]
    """#
  }

  static let shortWords: String = #"""
    1
    00:00:00,300 --> 00:00:02,800
    Most people watch with no sound.

    2
    00:00:03,000 --> 00:00:05,700
    So show each word as it comes.
    """#
}
