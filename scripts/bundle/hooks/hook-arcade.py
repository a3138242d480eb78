"""Replaces arcade's own hook, which misplaces VERSION and adds fonts and FFmpeg without their licences."""

from PyInstaller.utils.hooks import collect_data_files

hiddenimports = ["arcade.gl.backends.opengl", "arcade.gl.backends.opengl.provider"]
datas = collect_data_files("arcade", includes=["VERSION", "resources/system"], excludes=["resources/system/fonts"])
