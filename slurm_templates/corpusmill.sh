#!/bin/bash
# A job that runs corpusmill itself: the follow-up that retries and submits the rest, or `verify --job`.
{{ setup }}
exec {{ command }}
