title: My Game
description: A small game to make your own.
nav: [combat, travel]
