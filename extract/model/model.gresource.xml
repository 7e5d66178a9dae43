<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/extract">
    <file>model.bin</file>
  </gresource>
</gresources>
