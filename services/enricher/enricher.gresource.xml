<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/lifestream/services/enricher">
    <file>lexicon</file>
    <file>sql/favourite-tags.sql</file>
    <file>sql/find-answer.sql</file>
    <file>sql/find-tags.sql</file>
    <file>sql/live-backlog.sql</file>
    <file>subjects/de.txt</file>
    <file>subjects/en.txt</file>
    <file>subjects/es.txt</file>
    <file>subjects/fr.txt</file>
  </gresource>
</gresources>
