# A user's project. It takes the installed library, or else subprojects/pseudo3d.
project('game', 'cpp', default_options: ['cpp_std=c++20', 'warning_level=0'])
executable('game', 'main.cpp', dependencies: dependency('pseudo3d'))
