<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<title>{{ campaign.title }}</title>
<id>{{ id }}</id>
<link href="{{ url() }}"/>
<link rel="self" href="{{ url(file="feed.xml") }}"/>
<author><name>{{ campaign.umpire.name or "The umpire" }}</name></author>
<updated>{{ updated }}</updated>
{% for entry in entries %}
{% set turn = entry.turn %}
<entry>
<title>{{ turn.date }}{{ ", so far" if turn.state == "waiting" }}: {{ headline(turn) }}</title>
<id>{{ entry.id }}</id>
<link href="{{ turn.url }}"/>
<updated>{{ entry.updated }}</updated>
<content type="html">{{ contents[turn.number]|safe }}</content>
</entry>
{% endfor %}
</feed>
