//! Takes pictures of the viewport.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flow_engine::DriverError;
use flow_engine::screen::NodeId;
use futures::future::join_all;
use serde_json::json;

use super::acting::Session;
use crate::page::{Answer, Place};

const JPEG_QUALITY: u8 = 70;

impl Session {
    /// A `png` or a `jpeg`, without the caret and with these nodes blanked.
    pub(super) async fn picture(&mut self, format: &str, hidden: &[NodeId]) -> Result<Vec<u8>, DriverError> {
        // What took the place of a node that is gone may show the same secret.
        let changed = || DriverError::Failed("the page changed while its picture was being taken".into());
        let tab = self.tab()?;
        tab.arrived().await?;
        let places = hidden.iter().map(|&node| self.mirror.place_of(node)).collect::<Result<Vec<Place>, _>>();
        let places = places.map_err(|_| changed())?;
        let mut frames = self.mirror.shown_frames(&tab.top);
        frames.retain(|frame| format == "png" || places.iter().any(|place| place.frame == *frame));
        for frame in &frames {
            let secrets: Vec<&Place> = places.iter().filter(|place| place.frame == *frame).collect();
            let ids: Vec<u32> = secrets.iter().map(|place| place.id).collect();
            let token = secrets.first().map(|place| place.token.as_str());
            if !matches!(tab.ask(frame, "disguise", token, &json!([ids])).await, Ok(Answer::Ok(()))) && token.is_some()
            {
                return Err(changed());
            }
        }
        let picture = tab.context.picture(&tab, (format == "jpeg").then_some(JPEG_QUALITY)).await;
        let no_arguments = json!([]);
        join_all(frames.iter().map(|frame| tab.ask::<()>(frame, "undisguise", None, &no_arguments))).await;
        BASE64_STANDARD
            .decode(picture?)
            .map_err(|error| DriverError::Failed(format!("the picture is garbled: {error}")))
    }
}
