{% from "errata/parts.html" import gist %}
<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ book.language }}">
  <id>{{ folder or "urn:rulepress:" ~ name }}</id>
  <title>{{ book.title }}</title>
  <updated>{{ releases[0].edition.date }}T00:00:00Z</updated>
  <author><name>{{ author }}</name></author>
  <link rel="self" href="{{ folder }}feed.xml"/>
  <link rel="alternate" href="{{ folder }}latest/"/>
  {% for errata in releases %}
    {% set edition = errata.edition %}
  <entry>
    <id>{{ folder or "urn:rulepress:" ~ name ~ ":" }}{{ edition.name }}</id>
    <title>{{ errata.summary.title }} {{ edition.name }}{{ " (" ~ label("withdrawn") ~ ")" if edition.withdrawal }}</title>
    <updated>{{ edition.withdrawal.date if edition.withdrawal else edition.date }}T00:00:00Z</updated>
    <link rel="alternate" href="{{ folder }}{{ edition.name }}/{{ errata.path }}/"/>
    <summary>{{ wording_of(errata.withdrawal_notes).text ~ "\n" if edition.withdrawal }}{{ wording_of(errata.notes).text }}{{ "\n" if edition.notes }}{{ gist(errata, label) }}</summary>
  </entry>
  {% endfor %}
</feed>
