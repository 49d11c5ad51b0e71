# A vertical short: footage, captions that follow the voice, music that ducks under it, and a mix at -14 LUFS.
# The footage is computer-made, and the voice and the music are synthetic.
flipbook: 1
canvas: {width: 540, height: 960, scale: 2, background: black, colorScheme: dark, loudness: -14, duration: 27s}
params:
  speech: {file: Media/sunset.json}
audio:
  - {file: Media/sunset.opus, name: voice}
  - {file: Media/music.opus, loop: true, volume: 0.5, fadeOut: 1.5s, duck: {under: voice, by: 10}}
state: {air: 1, left: 6}
timeline:
  - {at: "spoken(speech, 'light crosses')", set: {air: 38}, animation: {easeInOut: 2.2s}}
  - forEach: {in: [5, 4, 3, 2], at: "spoken(speech, 'blue is lost') + index * 0.6s", set: {left: item}, animation: smooth}
effects:
  card:
    modifiers:
      - padding: {horizontal: 26, vertical: 20}
      - background: {content: black.opacity(0.45), in: {roundedRectangle: 26}}
      - transition: blurReplace
body:
  - video: {file: Media/sea.mp4, resizable: true}
    modifiers: [scaledToFill]
  - vstack:
      - zstack:
          - text: Why are sunsets red?
            show: {until: "spoken(speech, 'sunlight')"}
            modifiers: [{font: {size: 60, weight: black}}, {multilineTextAlignment: center}, card]
          - show: {at: "spoken(speech, 'sunlight') + 0.3s", animation: smooth}
            vstack:
              spacing: 14
              children:
                - hstack:
                    spacing: 10
                    children:
                      forEach:
                        in: [red, orange, yellow, green, cyan, blue]
                        view:
                          circle: item
                          if: index < left
                          modifiers:
                            - frame: {width: 44}
                            # The bluer the light, the more the air throws it about.
                            - offset: {y: "0.35 * index * index * sin(time * 9 + index * 2) * smoothstep(0, 1, time - spoken(speech, 'scatters'))"}
                            - transition: vanish
                - hstack:
                    spacing: 0
                    children: [{counter: {value: air, format: .0f, suffix: ×}}, {text: " the air of noon"}]
                  show: {at: "spoken(speech, 'in the evening')", animation: smooth}
                  modifiers: [{font: {size: 30, weight: bold}}]
            modifiers: [card]
      - spacer
      - waveform: {sound: voice, count: 24}
        modifiers: [{frame: {width: 220, height: 56}}, {shadow: 6}]
    modifiers: [{padding: {horizontal: 70, top: 140, bottom: 210}}]
  - captions: {file: Media/sunset.json, preset: pop}
    modifiers: [{padding: {horizontal: 70, top: 300}}]
