closed: v2-f3ddb5d7f4860d98d968ce71
