canvas: {width: 2, height: 2, fps: 25, duration: 0.08s}
audio: tick.wav
body: {color: "'#ff0000' if time < 0.005 else '#0000ff'"}
