<?xml version="1.0" encoding="UTF-8"?>
{#- MkDocs' own version of this dates every page today, so that no two days' builds are alike. #}
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{%- for file in pages if file.page.canonical_url %}
  <url><loc>{{ file.page.canonical_url | e }}</loc></url>
{%- endfor %}
</urlset>
