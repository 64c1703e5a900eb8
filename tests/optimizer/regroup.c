struct table { long header, next[256]; };

// chase: 2 add, 0 +8]
long chase(struct table *table, long at) { do at = table->next[at]; while (at > 9); return at; }
