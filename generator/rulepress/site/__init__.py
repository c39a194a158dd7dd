"""From books to a site. Start at publish.py, which builds each edition with editions.py.

render/ makes the HTML of a page, staging.py gathers the pages, and engines/ puts Material's frame
around them. render/play.py says where the roll buttons come from.
"""
