title: Inn <!-- secret book title -->
description: A small game. <!-- secret description -->
license: CC0 <!-- secret licence -->
credit: |
  By the keeper.

  [//]: # (secret credit)
