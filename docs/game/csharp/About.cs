// Mahjong solitaire for a shipping game: rules, hints, shuffles and deals. It needs C# 7 and nothing of any engine.
//
//   Godot and .NET:  var pack = Mahsmith.Pack.Parse(text);
//   Unity:           var pack = JsonUtility.FromJson<Mahsmith.Pack>(text); // bake with --flat, or flat = true
//   Then:            var game = pack.Start(pack.deals[0]);
