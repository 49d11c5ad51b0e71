canvas: {width: 8, height: 8}
body: {color: bleu}
