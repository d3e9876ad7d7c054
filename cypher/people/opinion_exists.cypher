// Whether the store has the opinion $id.
RETURN EXISTS { MATCH (:Opinion {id: $id}) } AS found
