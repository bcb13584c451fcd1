<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/assay/Assay/schema">
    <file>style.css</file>
    <file>assay-details.ui</file>
    <file>assay-diagram-view.ui</file>
    <file>assay-field-row.ui</file>
    <file>assay-field-tools.ui</file>
    <file>assay-link-dialog.ui</file>
    <file>assay-project-dialog.ui</file>
    <file>assay-rows-dialog.ui</file>
    <file>assay-schema-page.ui</file>
    <file>assay-unique-dialog.ui</file>
  </gresource>
</gresources>
